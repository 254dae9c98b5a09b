#!/usr/bin/env bash
# -heuristic changes only the cost of a search, and -stats shows that cost.
source tests/programs/expect.sh

for name in l_pieces red_donkey eight_puzzle rush_hour; do
  puzzle=$root/puzzles_ascii/$name.txt
  "$solver" "$puzzle" > auto 2> /dev/null
  for heuristic in none distance patterns; do
    expect 0 err ", $heuristic" "$solver" "$puzzle" -heuristic $heuristic -stats
    require "$name: -heuristic $heuristic changed the output" cmp -s out auto
    others=$(grep -E '^ *[0-9]+ .*, [a-z]+$' err | grep -cv ", $heuristic$")
    require "$name: -heuristic $heuristic used another" test "$others" = 0
  done
done

# Only the heuristic differs, also on tiles: the same method, which expands each position once.
for heuristic in distance patterns; do
  "$solver" "$root/puzzles_ascii/two_holes.txt" -heuristic $heuristic -threads 1 -stats -output json > out
  expanded=$(sed -n 's/^    "states": \([0-9]*\), "expanded": \([0-9]*\).*/\2 -le \1/p' out)
  require "-heuristic $heuristic expanded positions again: $expanded" test $expanded
  expect 0 err "fringe, $heuristic" "$solver" "$root/puzzles_ascii/eight_puzzle.txt" -heuristic $heuristic -stats
done

donkey=$root/puzzles_ascii/red_donkey.txt
expect 0 err "effective branching factor: 1.0" "$solver" "$donkey" -stats
expect 0 err "plain, none" "$solver" "$root/puzzles_ascii/puzzle1.txt" -search plain -stats
expect 0 out '"method": "breadth_first"' "$solver" "$donkey" -census -stats -output json
expect 0 out '"statistics": {"iterations": [{"bound": ' "$solver" -batch "$donkey" -stats -output json
expect 0 out '"method": "fringe", "heuristic": "distance"' "$solver" "$donkey" -stats -output json
if command -v python3 > /dev/null; then
  require "the JSON is malformed" python3 -c 'import json; json.load(open("out"))["statistics"]'
fi
"$solver" "$donkey" -output json > out
require "statistics came without -stats" test "$(grep -c statistics out)" = 0

expect 2 err "cannot go with -any" "$solver" "$donkey" -heuristic none -any
expect 2 err "-search plain has no heuristic" "$solver" "$donkey" -heuristic none -search plain
expect 2 err "did you mean patterns?" "$solver" "$donkey" -heuristic pattern

conclude
