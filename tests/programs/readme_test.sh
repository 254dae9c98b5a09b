#!/usr/bin/env bash
# Runs each "    $ command" of README.txt in a scratch copy of the project. Where lines of output
# follow it, they must be how its output begins, blank lines aside.
# `make` is skipped: it is what runs this test.
source tests/programs/expect.sh
cp -R "$root"/{puzzles_ascii,puzzles_blocks,expected_output} "$solver" "$tester" .
mkdir examples

awk '/^    \$ / { example = sprintf("examples/%02d", ++count); print substr($0, 7) > example; next }
     /^[^ ]/ || /^  [^ ]/ || $0 == "    ..." { example = "" }
     !NF { next }
     example { print substr($0, 5) > (example ".out") }' "$root/README.txt"

count=0
for example in examples/??; do
  count=$((count + 1))
  bash -c "make() { :; }; $(< "$example")" > out 2> err
  status=$?
  if [ -e "$example.out" ]; then
    grep . out | head -n "$(wc -l < "$example.out")" | diff - "$example.out" > err
    status=$?
  fi
  [ $status = 0 ] || cat "$example" err >> failures
done
[ $count -ge 10 ] || echo "only $count examples were found" >> failures
conclude
