#!/usr/bin/env bash
# Watches -animate in a real terminal, which tmux provides, and presses its keys.
set -euo pipefail

work=$(mktemp -d)
terminal() { tmux -S "$work/socket" -f /dev/null "$@"; }
trap 'terminal kill-server 2> /dev/null || :; rm -rf "$work"' EXIT

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

printf '3 2\na##\n___\n\n___\n__a\n' > "$work/short"
printf '4 5\nabbc\nabbc\ndeef\ndghf\ni__j\n\n____\n____\n____\n_bb_\n_bb_\n' > "$work/long"

echo "Without a terminal it says what to use instead."
status=0
"$BIN/sliding_block" "$work/short" -animate > "$work/out" 2> "$work/error" || status=$?
[[ $status == 2 && ! -s $work/out ]] || fail "status $status, or there was output"
grep -q 'needs a terminal.*-output html' "$work/error" || fail "$(< "$work/error")"

command -v tmux > /dev/null || { echo "skipped: no tmux on PATH"; exit 77; }

# Afterwards it says how the program ended, and whether it left the terminal's settings alone.
cat > "$work/run" << 'END'
trap : INT
before=$(stty -g)
"$@"
status=$?
[[ $(stty -g) == "$before" ]] && echo "status $status, restored"
read -r
END

# start COLUMNS LINES NO_COLOR ARGUMENTS...
start() {
  session=$((${session-0} + 1))
  terminal new-session -d -s "s$session" -x "$1" -y "$2" \
    env NO_COLOR="$3" bash "$work/run" "$BIN/sliding_block" -animate "${@:4}"
}

screen() { terminal capture-pane -t "s$session" -p -J "$@"; }
press() { terminal send-keys -t "s$session" "$@"; }

await() {
  for ((tries = 0; tries < 1200; tries++)); do
    [[ $(screen) != *"$1"* ]] || return 0
    sleep 0.05
  done
  fail "never on the screen: $1" "$(screen)"
}

await_end() {
  await "status $1, restored"
  [[ $(terminal display-message -t "s$session" -p '#{cursor_flag}#{wrap_flag}') == 11 ]] ||
    fail "the cursor is still hidden, or lines no longer wrap"
}

echo "It plays to the end in one place, and leaves the last picture."
start 26 9 1 "$work/short" -metric path
await_end 0
[[ $(screen -S - | sed 's/ *$//' | tail -n +2) == '+---+-------+
| . |#######|
|   +---+---+
| .   . | a |
+-------+---+
Move 1 of 1:'* ]] || fail "$(screen -S -)"
[[ $(screen -e) != *$'\e'* ]] || fail "there is colour despite NO_COLOR"

echo "Keys pause, step, jump and quit."
start 80 24 '' "$work/long"
await 'space pause'
[[ $(screen -e) == *'48;5;'* ]] || fail "there is no colour"
press Space && await '(paused)'
press Home && await 'Start (paused)'
press Right Right && await 'Move 2 of 116: d down (paused)'
press Left && await 'Move 1 of 116: i right (paused)'
press End Right && await 'Move 116 of 116'
press Left && await 'Move 115 of 116'
press q && await_end 0

echo "Ctrl-C restores the terminal."
start 80 24 '' "$work/long"
await 'space pause'
press C-c && await_end 130

echo "A tray that does not fit is refused."
start 200 6 '' "$work/long"
await_end 2
await 'needs 9 columns and 8 lines'
