#!/usr/bin/env bash
# Runs a MinGW build, which is in $BIN, under wine. .ci/release does; `make test` does not.
source tests/programs/expect.sh
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
trap 'wineserver -k; wineserver -w; rm -rf "$work"' EXIT
mkdir bin wine
wineserver -p
wineboot -i > /dev/null 2>&1
for name in sliding_block sliding_block_tester; do
  printf '#!/bin/sh\nexec timeout --foreground 120 wine "%s" "$@"\n' "$BIN/$name.exe" > "bin/$name"
  chmod +x "bin/$name"
done
solver=$work/bin/sliding_block
cp "$root"/puzzles_ascii/{climb_12,red_donkey,warehouse,two_holes}.txt \
  "$root/tests/programs/endless_puzzle.txt" .

echo "Every expected output, byte for byte."
for expected in "$root"/expected_output/*/*.txt; do
  (cd "$root" && BIN=$work/bin bash tests/programs/expected_output.sh "$expected") > out 2>&1 ||
    echo "$expected: $(head -n 5 out)" >> failures
done

echo "Names, and input that text mode would cut short."
cp red_donkey.txt '谜 題.txt'
expect 0 out '谜 題.txt' "$solver" '谜 題.txt' -output json
expect 2 err '無.txt: cannot read it' "$solver" '無.txt'
expect 2 err 'this is a folder' "$solver" bin
{ printf '// \032\n'; cat red_donkey.txt; } | expect 0 out '116 moves' "$solver" -

echo "Wildcards, which the shells of Windows leave to the program."
mkdir set
for name in b.txt a.txt C.TXT 谜.txt a.b.txt .hidden.txt a.txt~ notes; do
  cp "$root/puzzles_ascii/puzzle1.txt" "set/$name"
done
listed() { "$solver" -batch "$@" | cut -f 1 | paste -sd ' ' -; }
expect_list() { expect 0 out "[$1]" echo "[$(listed "${@:2}" 2> /dev/null)]"; }
expect_list 'set/C.TXT set/a.b.txt set/a.txt set/b.txt set/谜.txt' 'set/*.txt'
expect_list 'set\C.TXT set\a.txt set\b.txt set\谜.txt' 'set\?.txt'
expect_list 'two_holes.txt set/notes red_donkey.txt' 't*_*s.txt*' set/notes '*DONKEY*'
expect_list set/.hidden.txt 'set/.h*'
expect_list 'set/*.none absent/*.txt' 'set/*.none' 'absent/*.txt'
expect 2 err '*.none: cannot read it' "$solver" '*.none'
expect 0 out '116 moves' "$solver" 'red_*'

echo "Memory, and the temporary file."
mkdir spill
# Wine would use TMPDIR itself.
spilling_to() { wine cmd /c "set TMPDIR=$1&& $(winepath -w "$BIN/sliding_block.exe") ${*:2}"; }
# About 16 MiB of the limit go to wine itself.
expect 0 err "written to disk: " spilling_to spill climb_12.txt -memory_limit 40M -stats
require "spilling changed the output" cmp -s out "$root/expected_output/ascii/climb_12.txt"
require "nothing was spilled" grep -q "written to disk: [1-9]" err
require "no peak was measured" grep -q "peak memory: [1-9][0-9][0-9][0-9]" err
require "a temporary file outlived the process" test -z "$(ls -A spill)"
expect 3 err "cannot create a temporary file in absent" \
  spilling_to absent endless_puzzle.txt -memory_limit 32M
expect 0 out " 0 failed" wine "$BIN/tests/unit/system_test.exe"
installed=$(awk '/^MemTotal/ { print int($2 / 1024) }' /proc/meminfo)
require "the machine's memory was not seen" grep -q "^usable memory: $installed MiB" out

echo "A checkpoint, and new puzzles."
expect 3 err "goes on from the checkpoint" \
  "$solver" endless_puzzle.txt -checkpoint endless -time_limit 2
expect 2 err "belongs to another puzzle" "$solver" red_donkey.txt -checkpoint endless
expect 3 err "goes on from the checkpoint" \
  "$solver" endless_puzzle.txt -checkpoint endless -time_limit 1
expect 0 out "Positions: 25955" "$solver" red_donkey.txt -census -checkpoint census
require "the checkpoint outlived the answer" test -z "$(ls -A census)"
expect 0 out "002.txt" "$solver" red_donkey.txt -generate 2 -moves 5..10 -into graded
expect 0 out "in 10 moves" "$solver" graded/002.txt

echo "200 runs with threads."
for ((run = 0; run < 50; run++)); do
  expect 0 out "can be solved" "$solver" climb_12.txt -metric path -threads $((2 + run % 3))
  expect 0 out "can be solved" "$solver" warehouse.txt -threads $((2 + run % 7))
  expect 0 out "can be solved" "$solver" two_holes.txt -any -threads 3
  expect 0 out "warehouse" "$solver" -batch red_donkey.txt two_holes.txt warehouse.txt -threads 4
done

echo "-animate in a console, whose escape sequences wine prints instead of obeying."
(
  cd "$root" && BIN=$work/bin && source tests/programs/terminal.sh
  launch 80 24 '' puzzles_ascii/red_donkey.txt -animate
  await 'space pause'
  press Space && await '(paused)'
  press G && await 'Move 116 of 116'
  press Left && await 'Move 115 of 116'
  press q && await 'status 0'
) > out 2>&1
[ $? = 0 ] || cat out >> failures

conclude
