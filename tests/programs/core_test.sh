#!/usr/bin/env bash
# src/core, built alone, prints what the whole solver does, and refuses what it cannot read.
source tests/programs/expect.sh
core=$BUILD/core
cp "$root"/puzzles_ascii/* "$root"/puzzles_blocks/* .

same() {
  "$core" "$@" > ours 2> err
  local status=$?
  "$solver" "$@" > theirs 2> /dev/null
  local wanted=$?
  require "$*: status $status: $(< err)" test $wanted = $status
  require "$*: another output" cmp -s ours theirs
}
for metric in step slide path; do
  for name in already_solved puzzle1 puzzle2 walls; do same $name.txt -metric $metric; done
  for name in first_steps no_way pennant; do same $name.{init,goal} -metric $metric; done
done
same red_donkey.txt
same -maximum_moves 3 puzzle1.txt
same red_donkey.{init,goal} -maximum_moves 89
printf '2 2\r\n\r\n bc\r\na.\r\nab \r\nc.' > saved.txt
same saved.txt

# refused TEXT FILE_CONTENTS [GOAL_FILE]
refused() {
  printf "$2" > bad
  expect 2 err "$1" "$core" bad "${@:3}"
}
refused 'line 1 of the puzzle: expected width height' 'A title\n2 1\na_\n_a\n'
refused 'from 1 to 1000' '0 1\n'
refused 'line 2 of the puzzle: expected a row of 2' '2 2\na_ _a\n__ __\n'
refused 'expected a row of 2' '2 1\na_\n'
refused 'expected a row of 2' '2 1\na=\n_a\n'
refused 'line 4 of the puzzle: expected nothing after' '2 1\na_\n_a\nlengthwise\n'
refused 'and not 0' '2 1\n10\n01\n'
refused "goal piece 'b' is not in the start" '2 1\na_\n_b\n'
refused 'block 2 of INIT overlaps another at row 0, column 0' '3 3\n1 1 0 0\n1 1 0 0\n' first_steps.goal
refused 'block 1 of GOAL reaches outside' '2 2\n1 2 0 0\n' first_steps.goal
refused 'line 2 of INIT: expected height width row column' '3 3\n1 1 0\n' first_steps.goal
expect 2 err 'cannot open file 1' "$core" absent
for options in -any '-metric far' '-maximum_moves -1' '-maximum_moves 2x' -maximum_moves; do
  expect 2 err usage "$core" puzzle1.txt $options
done
conclude
