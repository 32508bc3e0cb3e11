# shellcheck shell=bash disable=SC2034,SC2119,SC2120,SC2154,SC2155
# The functions that the guards of a shell step call; see lib/Commands/Shell/Strict. dialc joins
# these lines into one, so each comment needs a line of its own. They keep out of `set -x`.
#
# Each returns its failure itself. If it left that to another function, the shell would end in
# there, and an ERR trap would not run.

shopt -s inherit_errexit

# `${__dial_ok[N]-${dialc?TEXT}}` is nothing if N is 0, and else ends the shell with that text.
__dial_ok=''
unset -v dialc

__dial_status() {
  return "$1"
} 2>/dev/null

# Runs in a substitution. Prints -1 unless a failure would end the shell, and gives the status $1.
__dial_survive() {
  trap - ERR
  false
  echo -1
  return "$1"
} 2>/dev/null

# Sets __dial_strict to 1 if a failure here would end the shell, and else to 0. Only a trial can
# tell whether the caller runs as a test. Keeps the status $1 in __dial_last.
__dial_detect() {
  __dial_last=${1-0} __dial_strict=0
  if [[ $- == *e* ]]; then
    local survived=$(__dial_survive 0)
    __dial_strict=$((${#survived} == 0))
  fi
} 2>/dev/null

# Gives the status $1; but 0 if that would end the shell, and meets the condition $2.
__dial_excuse() {
  local status=$1
  if ((status && ($2))); then
    __dial_detect
    ((!__dial_strict)) || return 0
  fi
  return "$status"
} 2>/dev/null

# Takes a pipe's status and that of each stage. Gives the first failure other than SIGPIPE.
__dial_pipe() {
  local stage
  for stage in "${@:2:$#-2}"; do
    if ((stage != 0 && stage != 141)); then
      __dial_detect
      ((!__dial_strict)) || return "$stage"
    fi
  done
  return "$1"
} 2>/dev/null

# Runs as a stage ends. Some programs ignore SIGPIPE and then fail, so a failure becomes SIGPIPE's
# status if the reader has gone. The end of a pipe that has no reader counts as ready to be read.
__dial_cut_off() {
  if (($? != 0 && $? != 126 && $? != 127)) && [[ -p /dev/stdout ]] && read -rt 0 <&1; then
    exit 141
  fi
} 2>/dev/null

# Waits for the jobs that this shell has recorded, and fails if one did. If $1 is 1 the script
# kills, so a job may end by a signal.
__dial_wait() {
  local IFS=' ' job status failure=0
  for job in ${__dial_jobs[BASHPID]-}; do
    wait "$job" && continue
    status=$?
    (($1 && status > 128)) || failure=$status
  done
  __dial_jobs[BASHPID]=''
  ((failure)) || return 0
  __dial_detect
  ((__dial_strict)) || return 0
  echo 'dialc: a background job failed' >&3
  return "$failure"
} 3>&2 2>/dev/null

# Follows the loop of tries $2, whose status is $1.
__dial_ran_out() {
  ((!__dial_left[$2])) || return "$1"
  __dial_detect
  ((__dial_strict)) || return "$1"
  echo 'dialc: the loop ran out of tries' >&3
  return "$(($1 ? $1 : 1))"
} 3>&2 2>/dev/null

# Hands the directory on if the status $1 is 0.
__dial_directory() {
  [[ $1 != 0 || ! ${DIALC_DIRECTORY_FILE-} ]] || printf %s "$PWD" >|"$DIALC_DIRECTORY_FILE"
  return "$1"
}
