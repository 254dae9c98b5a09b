#!/usr/bin/env bash
# What only whole programs show: files that cannot be read, endless input, and the exit codes.
source tests/programs/expect.sh

printf '2 1\na_\n_a\n' > puzzle
printf '1 2\n1 1 0 0\n' > init
printf '1 1 0 1\n' > goal
mkdir folder

for program in "$solver" "$tester"; do
  name=${program##*/}
  expect 0 out "Usage: $name " "$program" -help
  expect 0 out "$name " "$program" -version
  expect 2 err "$name: unknown option '-metrc'; did you mean -metric?" "$program" puzzle -metrc
  expect 2 err "$name: absent: cannot read it" "$program" absent
  expect 2 err 'a\x1bb: cannot read it' "$program" $'a\eb'
  expect 2 err "folder: this is a folder" "$program" init folder
  expect 2 err "init:2: lines of four numbers" "$program" init
  expect 2 err "wrong order" "$program" goal init
  expect 2 err "binary data" "$program" "$program"
  expect 2 err "binary data" confined "$program" /dev/zero
done < /dev/null

expect 0 out "Move piece 'a' right" "$solver" - < puzzle
expect 0 out "0 0 0 1" "$solver" init - < goal

yes | expect 2 err "goes on past 5000 lines" confined "$solver" -
yes '' | expect 2 err "limit of 32 MiB" confined "$solver" -
yes | tr -d '\n' | expect 2 err "limit of 32 MiB" confined "$solver" -
{ echo 1 1; yes; } | expect 2 err "goes on past 5000 lines" confined "$solver" -
{ echo 1000 1000; yes 1 1 0 0; } | expect 2 err "overlaps" confined "$solver" - goal

echo 0 0 0 1 | expect 0 out Verified "$tester" init goal
"$solver" puzzle | expect 0 out Verified "$tester" puzzle -fewest
echo No solution | expect 1 out "Rejected: line 1: " "$tester" init goal
yes | expect 1 out "Rejected: line 1: " confined "$tester" puzzle
yes '' | expect 2 err "limit of 32 MiB" confined "$tester" puzzle
expect 2 err "binary data" confined "$tester" puzzle < /dev/zero

# A 24-puzzle turned half round: solvable, but far too deep to prove anything about in so little memory.
printf '5 5\nabcde\nfghij\nklmno\npqrst\nuvwx_\n_xwvu\ntsrqp\nonmlk\njihgf\nedcba\n' > deep
echo No solution | expect 3 err "gave up" "$tester" deep -maximum_moves 150 -memory_limit 1M

if [ -w /dev/full ]; then
  to_full_disk() { "$@" > /dev/full; }
  echo 0 0 0 1 | expect 2 err "cannot write the output" to_full_disk "$tester" init goal
fi

conclude
