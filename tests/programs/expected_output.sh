#!/usr/bin/env bash
# Runs the command that a file of expected_output/ stands for, and compares output and exit status.
#
#   ascii/puzzle1.txt                   sliding_block puzzles_ascii/puzzle1.txt
#   ascii/puzzle1.maximum_moves_3.txt   the same with -maximum_moves 3
#   blocks/pennant.metric_path.txt      sliding_block puzzles_blocks/pennant.{init,goal} -metric path
set -u
expected=$1
IFS=. read -r -a parts <<< "$(basename "$expected" .txt)"
if [[ $expected == */ascii/* ]]; then
  files=("puzzles_ascii/${parts[0]}.txt")
else
  files=("puzzles_blocks/${parts[0]}".{init,goal})
fi
question=()
output=()
for part in "${parts[@]:1}"; do
  if [[ $part == output_* ]]; then
    output=(-output "${part##*_}")
  else
    question+=("-${part%_*}" "${part##*_}")
  fi
done

wanted=0
grep -qE '^(Puzzle cannot be solved|No solution)' "$expected" && wanted=1
"$BIN/sliding_block" "${files[@]}" ${question[@]+"${question[@]}"} ${output[@]+"${output[@]}"} |
  diff - "$expected"
[[ ${PIPESTATUS[*]} == "$wanted 0" ]] || { echo "wrong output or exit status"; exit 1; }
"$BIN/sliding_block_tester" "${files[@]}" ${question[@]+"${question[@]}"} < "$expected" | grep -qx Verified
