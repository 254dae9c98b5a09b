#!/usr/bin/env bash
# On a terminal a long search shows one line of progress, and erases it at Ctrl-C.
source tests/programs/terminal.sh
need_tmux

launch 100 10 '' "$PWD/tests/programs/endless_puzzle.txt" -threads 1
await ' M states, '
[[ $(screen | grep -c .) == 1 ]] || fail "more than one line" "$(screen)"
screen | grep -qE '^bound [0-9]+, [0-9.]+ M states, [0-9.]+ M/s, [0-9]+ [KMG]iB, [0-9.]+ s' ||
  fail "$(screen)"
press C-c
await 'status 130, restored'
[[ $(screen) == 'sliding_block: gave up: interrupted; no solution in '* ]] || fail "$(screen)"
