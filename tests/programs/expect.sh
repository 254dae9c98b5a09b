# Sourced by the tests that run the programs in a scratch folder. Each ends with `conclude`.
set -u
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit 1
solver=$BIN/sliding_block
tester=$BIN/sliding_block_tester

# expect STATUS STREAM TEXT COMMAND...: the text is in `out` or `err`, and a failure to answer
# leaves standard output empty. Failures go to a file, because this may run in a pipeline.
expect() {
  "${@:4}" > out 2> err
  check_run $? "$@"
}

# check_run ACTUAL_STATUS STATUS STREAM TEXT COMMAND...
check_run() {
  local actual=$1 status=$2 stream=$3 text=$4
  shift 4
  if [ "$actual" != "$status" ] || ! grep -qF -- "$text" "$stream" ||
    { [ "$status" -gt 1 ] && [ -s out ]; }; then
    { echo "$*: expected status $status and '$text', got $actual:"; cat out err; } >> failures
  fi
}

# Times to allow a program, each to be tried only if the one before it was too short for a machine
# that is slow or busy.
growing_seconds='0.2 1 5 25 125'

# expect_given_time STATUS STREAM TEXT COMMAND...: as `expect`, for a text that the command prints
# only if it has had time to make progress. It gets a number of seconds as its last argument. It is
# run again with more while its status is right and the text is missing.
expect_given_time() {
  local seconds actual
  for seconds in $growing_seconds; do
    "${@:4}" "$seconds" > out 2> err
    actual=$?
    if [ "$actual" != "$1" ] || grep -qF -- "$3" "$2"; then break; fi
  done
  check_run "$actual" "$@" "$seconds"
}

# require COMPLAINT COMMAND...
require() {
  "${@:2}" || echo "$1" >> failures
}

# BSD's wc pads its number with spaces.
count_lines() { echo $(($(wc -l < "$1"))); }

# macOS and Cygwin refuse or ignore `ulimit -v`, and sanitizers reserve far more address space than
# any test allows.
can_limit_address_space() { [ -z "${SANITIZE:-}" ] && [ "$(uname)" = Linux ]; }

confined() (
  ! can_limit_address_space || ulimit -v 200000
  exec "$@"
)

# example_in PAGE HEADING: prints the program under that heading of a manual page.
example_in() {
  sed -n "/^\\.SS $2\$/,/^\\.EE/p" "$1" | sed -n '/^\.EX/,$p' | grep -v '^\.' |
    sed -e 's/\\-/-/g' -e "s/\\\\(aq/'/g" -e 's/\\e/\\/g'
}

# So that a make which a test starts does not take over the settings of the one that runs the tests.
forget_outer_make() { unset MAKEFLAGS MFLAGS MAKELEVEL MAKEOVERRIDES; }

conclude() {
  [ ! -e failures ] || { cat failures; exit 1; }
}
