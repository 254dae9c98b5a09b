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
  local status=$1 stream=$2 text=$3
  shift 3
  "$@" > out 2> err
  local actual=$?
  if [ "$actual" != "$status" ] || ! grep -qF -- "$text" "$stream" ||
    { [ "$status" -gt 1 ] && [ -s out ]; }; then
    { echo "$*: expected status $status and '$text', got $actual:"; cat out err; } >> failures
  fi
}

# require COMPLAINT COMMAND...
require() {
  "${@:2}" || echo "$1" >> failures
}

# Sanitizers reserve far more address space than this.
confined() (
  [ -n "${SANITIZE:-}" ] || ulimit -v 200000
  exec "$@"
)

conclude() {
  [ ! -e failures ] || { cat failures; exit 1; }
}
