# shellcheck shell=bash
# The functions that guard values as a shell step runs; see lib/Commands/Shell/Bind. dialc joins these
# lines into one, so each comment needs a line of its own. They keep out of `set -x`.

# Before 5.2, bash would expand the key in `((count[$key]++))` twice.
shopt -s assoc_expand_once 2>/dev/null || :

# Prints the text from $4 on if it passes the check $1, and else fails with the message $2. $3 is `x`,
# and the characters of the check in hex.
__dial_value() {
  local check=$1 message=$2 hex=${3#x} text="${*:4}" escapes='' characters
  while [[ $hex ]]; do
    escapes+="\\x${hex:0:2}" hex=${hex:2}
  done
  printf -v characters %b "$escapes"
  if "__dial_is_$check"; then
    printf %s "$text"
  else
    echo "dialc: $message" >&3
    return 1
  fi
} 3>&2 2>/dev/null

# Also makes ten of 010, which bash would read as octal.
__dial_is_number() {
  [[ $text =~ ^[[:space:]]*([-+]?)0*([0-9]+)[[:space:]]*$ ]] || return
  text=${BASH_REMATCH[2]}
  [[ ${BASH_REMATCH[1]} != - ]] || text="(-$text)"
}

__dial_is_decimal() {
  [[ $text =~ ^[[:space:]]*-?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?[[:space:]]*$ ]]
}

__dial_is_only() {
  [[ $text && $text != *[!"$characters"]* ]]
}

# A script may have escaped the text itself, as `jq` does for JSON.
__dial_is_lacks() {
  local rest=${text//\\\\/}
  [[ ${rest//\\[[:punct:]]/} != *["$characters"]* ]]
}

# Strings, and then the brackets from the innermost on, shrink to a digit. A list of values passes.
__dial_is_json() {
  local rest
  rest=$(tr '\n' ' ' <<<"$text" | LC_ALL=C sed -E -e 's/"([^"\\]|\\.)*"/0/g' -e :a -e 's/[{][^][{}"]*[}]|[[][^][{}"]*[]]/0/g' -e ta) && [[ $rest != *[][{}:\"]* ]]
}

__dial_is_filled() {
  [[ $text ]]
}

__dial_is_operand() {
  [[ $text != -* ]]
}

# The words must be the same whether or not they are matched as patterns.
# shellcheck disable=SC2206
__dial_is_words() {
  local - matched=($text) plain
  set -f
  plain=($text)
  [[ ${matched[*]-} == "${plain[*]-}" ]]
}

# Sets the array $1 to the words of $2, and matches none as a pattern.
# shellcheck disable=SC2034,SC2206
__dial_split() {
  local -
  local -n __dial_words=$1
  set -f
  __dial_words=($2)
} 2>/dev/null
