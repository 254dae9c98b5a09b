#!/usr/bin/env bash
# -batch: one line for each puzzle, in order, whatever goes wrong with the others.
source tests/programs/expect.sh
cp "$root"/puzzles_ascii/{puzzle1,puzzle2,numbers,climb_12}.txt "$root"/puzzles_blocks/pennant.* .

# lines STATUS 'NAME ANSWER,...' ARGUMENT...
lines() {
  "$solver" -batch "${@:3}" > out 2> err
  check_lines $? "$@"
}

# check_lines ACTUAL_STATUS STATUS 'NAME ANSWER,...' ARGUMENT...
check_lines() {
  local actual="$1 $(tr '\t\n' ' ,' < out)" status=$2 wanted=$3
  shift 3
  [ "$actual" = "$status $wanted," ] || { echo "$*: got $actual"; cat err; } >> failures
}

board=ooooooooooooAAoooooooooooooooooooooo
printf '%s\n' 'My list' "$board" '# a comment' '' '1 2 3 4 5 6 7 0 8' "${board}o" '2 1 3 0' > list
printf '%s\n' "${board}o" "7 $board 99" > bad_first
printf '%s\n' '1 2 3 4 5 6 7 0 8' '1 2 3 4 5 6 0 7 8' > two
printf '%s\n' "$board" > one
printf '%s\n' '1 2 3 0' '4 5 6 7' '8 9 10 11' '12 13 14 14' > mistyped
cp puzzle1.txt $'a\tb'

lines 0 'puzzle1.txt 4,pennant.init 62,puzzle2.txt none' puzzle1.txt pennant.{init,goal} puzzle2.txt
lines 0 'puzzle1.txt none,one 1' puzzle1.txt one -maximum_moves 3
lines 2 'list:2 1,list:5 1,list:6 error,list:7 none,absent error,puzzle1.txt 4' list absent puzzle1.txt
lines 2 'bad_first:1 error,bad_first:2 1,mistyped error' bad_first mistyped
lines 0 'two:1 1,two:2 2,a\x09b 4' two $'a\tb'
lines 0 '-:1 1,-:2 2' - < two
lines 0 'one 4' one -metric step

# No line of a list is taken for a title, and two lines are two puzzles.
printf '%s\n' "${board:0:20}" "$board # easy" "$board A4" "$board" > boards
printf '%s\n' "$board" '' "$board" > two_boards
printf '%s\n' 123456708 123456078 > unspaced
printf '%s\n' '8  1 2 3 4 5 6 7 0 8' '9. 1 2 3 4 5 6 0 7 8' > indexed
lines 2 'boards:1 error,boards:2 1,boards:3 error,boards:4 1' boards
lines 0 'two_boards:1 1,two_boards:3 1,unspaced:1 1,unspaced:2 2' two_boards unspaced
lines 0 'indexed:1 1,indexed:2 2' indexed
lines 0 'two_boards:1 4,two_boards:3 4' two_boards -rule 'metric: step'
lines 0 '- 1' - < one
printf '%s\n' "easy $board" "$board" "$board" > labelled
lines 2 'labelled:1 error,labelled:2 1,labelled:3 1' labelled
printf '%s\n' 'My list' 'metric: step' "$board" "$board" > with_rule
lines 0 'with_rule:3 4,with_rule:4 4' with_rule
require "a list's title was not quoted" grep -qF "with_rule:1: 'My list' is taken as a title" err
cp one other
lines 0 'one 1,other 1' one other
require "a note that two files share was given twice" test "$(count_lines err)" = 1

# A program that writes a puzzle and waits gets its answer. It would wait for ever otherwise.
mkfifo questions answers
"$solver" -batch - < questions > answers 2> /dev/null &
{
  for line in 1 2 3; do
    echo "$board"
    read -r answer <&3
    [ "$answer" = "-:$line"$'\t1' ] || echo "through a pipe: $answer" >> failures
  done
} > questions 3< answers
wait

# A 24-puzzle turned half round is beyond any limit. The time limit is for each puzzle.
echo 0 {24..1} > deep
for seconds in $growing_seconds; do
  "$solver" -batch deep deep puzzle1.txt -time_limit "$seconds" > out 2> err
  status=$?
  grep -q '^puzzle1.txt.gave_up' out || break
done
check_lines $status 3 'deep gave_up,deep gave_up,puzzle1.txt 4' "-time_limit $seconds"
lines 2 'deep gave_up,absent error' deep absent -time_limit 0.1

# A long list goes on past the lines that were read to recognise it, and says each note once.
yes "$board" | head -n 6000 > long
for threads in 1 3; do
  "$solver" -batch long -threads $threads 2> err | diff -q - <(seq -f $'long:%g\t1' 6000) >> failures.diff
  [ ! -s failures.diff ] && [ "$(count_lines err)" = 1 ] || echo "a long list, $threads threads" >> failures
done

"$solver" -batch list puzzle1.txt -output json 2> /dev/null > objects
[ "$(grep -c '^{"format_version": 1, "files": .*}$' objects)" = 5 ] || cat objects >> failures
expect 0 out '"files": ["list:6"], "status": "error"' cat objects
expect 0 out '"move_count": 4' cat objects

# Three searches that do not fit side by side each get the memory alone.
if [ -z "${SANITIZE:-}" ]; then
  lines 0 'climb_12.txt 110,climb_12.txt 110,climb_12.txt 110' \
    climb_12.txt climb_12.txt climb_12.txt -threads 3 -memory_limit 26M -stats
  peak=$(sed -n 's/^peak memory: \([0-9]*\) KiB/\1/p' err)
  [ "$peak" -le 26624 ] || echo "the batch took $peak KiB" >> failures
fi

if [ -w /dev/full ]; then
  to_full_disk() { "$@" > /dev/full; }
  expect 2 err "cannot write the output" to_full_disk "$solver" -batch long
fi
conclude
