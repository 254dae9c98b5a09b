#!/usr/bin/env bash
# The tester as a grading script meets it: its JSON, and a program that never ends.
source tests/programs/expect.sh
cp "$root"/puzzles_ascii/puzzle1.txt .
"$solver" puzzle1.txt > solution

for field in '"verdict": "verified"' '"kind": "solution"' '"line": null' '"move_count": 4' \
  '"announced_moves": 4' '"fewest_moves": 4'; do
  expect 0 out "$field" "$tester" puzzle1.txt -strict -fewest -output json < solution
done
expect 1 out '"kind": "no_output"' "$tester" puzzle1.txt -output json < /dev/null
printf '"\033[2J\n' | expect 1 out "'\\\"\\\\x1b[2J'" "$tester" puzzle1.txt -strict -output json
head -c 100 /dev/zero | expect 1 out '"kind": "malformed"' "$tester" puzzle1.txt -strict -output json

mkfifo silence
exec 3<> silence
expect 3 err 'time limit' "$tester" puzzle1.txt -time_limit 0.1 < silence
printf '1 2\n1 1 0 0\n' > pair.init
printf '1 1 0 1\n' > pair.goal
yes $'0 0 0 1\n0 1 0 0' | expect 3 err 'time limit' "$tester" pair.{init,goal} -time_limit 0.1
conclude
