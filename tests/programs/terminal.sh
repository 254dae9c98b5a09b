# Sourced by the tests that watch the solver in a real terminal, which tmux provides.
set -euo pipefail

work=$(mktemp -d)
terminal() { tmux -S "$work/socket" -f /dev/null "$@"; }
trap 'terminal kill-server 2> /dev/null || :; rm -rf "$work"' EXIT

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

need_tmux() {
  command -v tmux > /dev/null || { echo "skipped: no tmux on PATH"; exit 77; }
}

# Afterwards it says how the program ended, and whether it left the terminal's settings alone.
cat > "$work/run" << 'END'
trap : INT QUIT
ulimit -c 0
before=$(stty -g)
"$@"
status=$?
[[ $(stty -g) == "$before" ]] && echo "status $status, restored"
read -r
END

# [term=TERM] [program=SOLVER] launch COLUMNS LINES NO_COLOR ARGUMENTS...
launch() {
  session=$((${session-0} + 1))
  terminal new-session -d -s "s$session" -x "$1" -y "$2" \
    env NO_COLOR="$3" ${term:+TERM=$term} bash "$work/run" "${program:-$BIN/sliding_block}" "${@:4}"
}

screen() { terminal capture-pane -t "s$session" -p -J "$@"; }
press() { terminal send-keys -t "s$session" "$@"; }
send_signal() { kill -s "$1" -- "-$(terminal display-message -t "s$session" -p '#{pane_pid}')"; }

await() {
  for ((tries = 0; tries < 1200; tries++)); do
    [[ $(screen) != *"$1"* ]] || return 0
    sleep 0.05
  done
  fail "never on the screen: $1" "$(screen)"
}
