#!/usr/bin/env bash
# Runs each "    $ command" of README.txt and of the manual in a scratch copy of the project; it
# goes on in the lines that are indented at least as far as its text. Where lines of output follow, they must be how its
# output begins, blank lines and times aside.
# `make` is skipped: it is what runs this test. Compiling whole_solver.cpp takes minutes, so it
# is only preprocessed, and `make lint` checks that the file compiles. With README_COMPILES=1, as in
# .ci/release, it is run as it stands, and the examples after it use the solver that it has built.
source tests/programs/expect.sh
cp -R "$root"/{src,puzzles_ascii,puzzles_blocks,expected_output} "$solver" "$tester" .
mkdir examples
sed -e 's/\\-/-/g' -e "s/\\\\(aq/'/g" -e 's/\\e/\\/g' src/sliding_block.[15] > manual

awk '/^    \$ / { example = sprintf("examples/%02d", ++count); print substr($0, 7) > example; next }
     example && /^      / { print > example; next }
     /^[^ ]/ || /^  [^ ]/ || $0 == "    ..." { example = "" }
     !NF { next }
     example { print substr($0, 5) > (example ".out") }' "$root/README.txt" manual

without_times() { sed -E 's/[0-9]+[.,][0-9]{3} s/T s/' "$@"; }

# Under a sanitizer, -improve would use all the time that an example gives it.
if [ -n "${SANITIZE:-}" ]; then
  for example in examples/??; do
    sed -E 's/-improve [0-9]+/-improve 2/' "$example" > shortened && mv shortened "$example"
  done
fi

stand_ins='make() { :; }'

# GNU parallel is no part of a usual machine, so its example is left out where it is missing.
command -v parallel > /dev/null || rm $(grep -l ' parallel ' examples/??)
[ -n "${README_COMPILES:-}" ] ||
  stand_ins+='; c++() { [[ $* != *whole_solver* ]] || set -- "${@/#sliding_block/preprocessed}" -E
                        command c++ "$@"; }'
count=0
for example in examples/??; do
  count=$((count + 1))
  bash -c "$stand_ins; $(< "$example")" > out 2> err
  status=$?
  if [ -e "$example.out" ]; then
    grep . out | head -n "$(count_lines "$example.out")" | without_times |
      diff - <(without_times "$example.out") > err
    status=$?
  fi
  [ $status = 0 ] || cat "$example" err >> failures
done
[ $count -ge 20 ] || echo "only $count examples were found" >> failures

# Only linking would show that whole_solver.cpp lacks a file.
for file in src/*/*.cpp src/*/*/*.cpp; do
  [[ $file == src/tester/* || $file == src/web/* || $file == src/core/core_main.cpp ]] ||
    require "whole_solver.cpp lacks $file" grep -qF "#include \"${file#src/}\"" src/whole_solver.cpp
done
conclude
