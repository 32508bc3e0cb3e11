#compdef dialc
# The words come from dialc's own help, so they are never out of date.
if (( CURRENT == 2 )); then
  compadd -- ${(f)"$(dialc --help | awk '/^  [a-z]/ { print $1 }')"}
elif [[ $PREFIX == -* ]]; then
  compadd -- ${=$(dialc $words[2] --help 2>/dev/null | grep -oE '^  --?[a-z-]+')}
elif [[ $words[2] == explain || $words[CURRENT-1] == --ignore ]]; then
  compadd -- ${(f)"$(dialc explain | awk '{ print $1 }')"}
else
  _files
fi
