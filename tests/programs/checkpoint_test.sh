#!/usr/bin/env bash
# -checkpoint as a user meets it.
source tests/programs/expect.sh
cp "$root"/puzzles_ascii/*.txt .
kept() { rm -rf saved && cp -R "$root/tests/checkpoints/version_1/$1" saved; }
census=(red_donkey.txt -metric path -census)
"$solver" "${census[@]}" > census.expected

kept census
echo mine | tee saved/sliding_block.notes > saved/sliding_block.positions.old
"$solver" "${census[@]}" -checkpoint saved -threads 3 > out
require "a checkpoint changed a census" cmp -s out census.expected
require "the wrong files are left" test "$(echo saved/*)" = 'saved/sliding_block.notes saved/sliding_block.positions.old'

expect 0 out 'solved in 4 moves' "$solver" puzzle1.txt -checkpoint new/folder
expect 1 out 'cannot be solved' "$solver" puzzle2.txt -checkpoint new/folder
require "a finished search left files" test -z "$(ls new/folder)"

# refused TEXT ARGUMENTS...: the folder must be left as it is.
refused() {
  rm -rf before && cp -R saved before
  expect 2 err "$1" "$solver" "${@:2}" -checkpoint saved
  require "a folder that was refused for '$1' has changed" diff -rq before saved
}
kept census
refused 'another puzzle' walls.txt -census
refused 'other options' red_donkey.txt -census
refused 'other options' red_donkey.txt -metric path
data=$(ls -S saved/*positions* | head -n 1)
head -c 100 "$data" > short && mv short "$data"
refused "$data is missing or damaged" "${census[@]}"
kept census
printf '?' | dd of="$data" bs=1 seek=200 conv=notrunc 2> /dev/null
refused "$data is missing or damaged" "${census[@]}"
rm "$data"
refused "$data is missing or damaged" "${census[@]}"
rm saved/*manifest
refused 'manifest is missing or damaged' "${census[@]}"
expect 2 err 'cannot make the folder' "$solver" walls.txt -checkpoint walls.txt

# The answer stays in the folder until it has been written.
if [ -w /dev/full ]; then
  kept census
  "$solver" "${census[@]}" -checkpoint saved > /dev/full 2> err
  require "an answer that was not written lost its checkpoint" test $? = 2 -a -e saved/sliding_block.manifest
fi

endless=("$solver" "$root/tests/programs/endless_puzzle.txt")
"${endless[@]}" -checkpoint busy > /dev/null 2> first.err &
until [ -e busy/sliding_block.manifest ] || ! kill -0 $!; do sleep 0.05; done
expect 2 err 'another search is using' "${endless[@]}" -checkpoint busy
kill $! && wait $! 2> /dev/null
require "a stopped search did not say how to go on" grep -q 'the same command goes on' first.err
expect 3 err 'time limit' "${endless[@]}" -checkpoint busy -time_limit 0.1

limit=$([ -n "${SANITIZE:-}" ] && echo 72 || echo 16)
expect 3 err '-checkpoint and a folder' "${endless[@]}" -memory_limit ${limit}M
for option in -any -batch '-search plain' '-solutions 2' '-scramble 3'; do
  expect 2 err "${option% *}" "$solver" walls.txt -checkpoint saved $option
done
conclude
