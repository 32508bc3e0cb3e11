# shellcheck shell=bash
# The words come from dialc's own help, so they are never out of date.
_dialc() {
  local current=${COMP_WORDS[COMP_CWORD]} words=
  if ((COMP_CWORD == 1)); then
    words=$("$1" --help | awk '/^  [a-z]/ { print $1 }')
  elif [[ $current == -* ]]; then
    words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE '^  --?[a-z-]+')
  elif [[ ${COMP_WORDS[1]} == explain || $3 == --ignore ]]; then
    words=$("$1" explain | awk '{ print $1 }')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _dialc dialc
