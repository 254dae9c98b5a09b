#!/usr/bin/env bash
# The solver on systems that are not at hand, whose calls tests/mocks stands in for.
mocks=${BUILD:-}/tests/mocks
[ -x "$mocks/like_macos" ] || { echo "skipped: the mocks are for Linux, unsanitized"; exit 77; }
source tests/programs/expect.sh
climb=$root/puzzles_ascii/climb_12.txt

# A table that grows must keep to the limit, also where advice frees no pages or pages are large.
for mock in like_macos large_pages; do
  for limit in 24 40; do
    expect 3 err "the memory limit of $limit MiB" "$mocks/$mock" \
      "$root/tests/programs/endless_puzzle.txt" -memory_limit ${limit}M -stats
    peak=$(awk '/^peak/ { print $3 }' err)
    require "$mock: $peak KiB at ${limit}M" test "$peak" -le $((limit << 10)) -a "$peak" -gt $((limit << 9))
  done
done

# Without /proc only the peak is known, and the second try at a puzzle must not be charged for it.
"$mocks/like_macos" -batch "$climb" "$climb" "$climb" -threads 3 -memory_limit 24M > out 2> err
require "a batch without /proc: $(cat out err)" test "$(grep -c '110$' out)" = 3

# With no thread for a fresh stack, the plain search stays on its own while that is safe.
printf '1 1000\n1 1 0 0\n' > corridor.init
printf '1 1 0 999\n' > corridor.goal
plain=("$mocks/few_threads" corridor.{init,goal} -metric step -search plain)
expect 0 out "0 998 0 999" "${plain[@]}"
(
  ulimit -s 128
  expect 3 err "no thread could be started" "${plain[@]}"
)

# With no thread to be had, or fewer than it wants, it works alone.
for left in 0 2; do
  few=(env THREADS_LEFT=$left "$mocks/few_threads" -threads 4)
  expect 0 out "can be solved" "${few[@]}" "$climb"
  require "one thread changed the output" cmp -s out "$root/expected_output/ascii/climb_12.txt"
  expect 0 out "can be solved" "${few[@]}" "$climb" -any
  expect 0 out "red_donkey" "${few[@]}" -batch "$climb" "$root/puzzles_ascii/red_donkey.txt"
done

# A checkpoint must survive a kill at each of the first writes and flushes and at later ones, and a
# disk that fills up. Each run goes on from the one before.
on_disk=("$mocks/bad_disk" "$climb" -memory_limit 12M -checkpoint saved)
for left in 0 1 2 3 4 5 6 7 8 50 300 1000; do
  (KILL=1 WRITES_LEFT=$left "${on_disk[@]}" > out; exit $?) 2> err
  require "killed at write $left: status $?" test $? = 137
  WRITES_LEFT=$left expect 3 err 'No space left' "${on_disk[@]}"
done
expect 0 out "can be solved" "${on_disk[@]}"
require "a checkpoint changed the output" cmp -s out "$root/expected_output/ascii/climb_12.txt"

# An answer that may not have reached the disk keeps its checkpoint.
OUTPUT_FAILS=1 "$mocks/bad_disk" "$root/puzzles_ascii/walls.txt" -checkpoint unflushed > out 2> err
require "an answer that was not flushed lost its checkpoint" test $? = 2 -a -e unflushed/sliding_block.manifest

conclude
