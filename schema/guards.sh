# shellcheck shell=bash
# The functions that the guards of a shell step call; see lib/Commands/Shell/Strict. dialc joins
# these lines into one, so each comment needs a line of its own. They keep out of `set -x`.

# Its element 0 expands to nothing, and any other is unset. So a guard can stand within a word.
# shellcheck disable=SC2034
__dial_empty=('')
# Not 0 if -e was on where the last guarded substitution started.
__dial_errexit=0

# Gives the status $1.
__dial_status() {
  return "$1"
} 2>/dev/null

# Sets the caller's `lax` unless a failure here would end the shell. Only a trial can tell whether
# the caller runs as a condition.
__dial_try() {
  lax=yes
  if [[ $- == *e* ]]; then
    # shellcheck disable=SC2155
    local survived=$(trap - ERR; set -e; false; echo yes)
    lax=$survived
  fi
}

# Sets `__dial_tried` to 1 if a failure here would end the shell, and else to 0.
__dial_trial() {
  local lax
  __dial_try
  __dial_tried=$((${#lax} == 0))
} 2>/dev/null

# The status $1 is an answer, so it must not end the shell.
__dial_pass() {
  local lax=yes
  if (($1)); then
    __dial_try
  fi
  [[ $lax ]] || return 0
  return "$1"
} 2>/dev/null

# Likewise, if it is 1, or the 123 that xargs makes of that.
__dial_found() {
  local lax=yes
  if (($1 == 1 || $1 == 123)); then
    __dial_try
  fi
  [[ $lax ]] || return 0
  return "$1"
} 2>/dev/null

# Likewise for `read`, if it has read $2: the last line had no line end.
__dial_read() {
  [[ $2 ]] || return "$1"
  __dial_found "$1"
} 2>/dev/null

# Likewise for `wait`, if the job ended by SIGINT, SIGKILL or SIGTERM.
__dial_killed() {
  (($1 == 130 || $1 == 137 || $1 == 143)) || return "$1"
  __dial_pass "$1"
} 2>/dev/null

# Gives the status $1; or, unless the script is plain bash here, the failure $2 with the message $3.
__dial_fail() {
  local lax=yes
  if (($2)); then
    __dial_try
  fi
  [[ ! $lax ]] || return "$1"
  echo "dialc: $3" >&3
  return "$2"
} 3>&2 2>/dev/null

# Waits for the jobs that this shell has recorded, and keeps the status of one that failed. A job
# that ended by SIGINT, SIGKILL, SIGPIPE or SIGTERM was stopped.
__dial_wait() {
  local IFS=' ' job status
  __dial_job_status=0
  for job in ${__dial_jobs[BASHPID]-}; do
    wait "$job" && continue
    status=$?
    ((status == 130 || status == 137 || status == 141 || status == 143)) || __dial_job_status=$status
  done
  __dial_jobs[BASHPID]=''
} 2>/dev/null

# Takes a pipe's status, a letter for each stage but the last, and each stage's status. Gives that of
# the first stage that failed. For `t`, status 1 is an answer (xargs makes it 123); for `a`, any is.
# When a stage's pipe was broken, so may those of the stages before it be.
__dial_pipe() {
  local status=$1 mask=$2 stage failed=0 broken='' lax=yes
  shift 2
  for ((stage = $# - 1; stage > 0; stage--)); do
    case ${mask:stage-1:1}${!stage} in
      ?0 | t1 | t123) broken='' ;;
      ?126 | ?127) failed=${!stage} ;;
      ?141 | a*) broken=yes ;;
      *) [[ $broken ]] || failed=${!stage} ;;
    esac
  done
  # Not by __dial_fail: the shell would end within this function, and an ERR trap would not run.
  if ((failed)); then
    __dial_try
  fi
  [[ $lax ]] || return "$failed"
  return "$status"
} 2>/dev/null

# Turns -e on in a substitution if the shell around it had it, and gives the status $1.
__dial_inherit() {
  ((!__dial_errexit)) || set -e
  return "$1"
} 2>/dev/null

# Runs in a substitution, after one that failed with the status $1. Prints 1 if the shell around it
# must end, and else 0; and gives that status.
__dial_stops() {
  trap - ERR
  __dial_inherit 0
  __dial_trial
  echo "$__dial_tried"
  return "$1"
} 2>/dev/null

# Hands the directory on if the status $1 is 0.
__dial_directory() {
  [[ $1 != 0 || ! ${DIALC_DIRECTORY_FILE-} ]] || printf %s "$PWD" >|"$DIALC_DIRECTORY_FILE"
  return "$1"
}
