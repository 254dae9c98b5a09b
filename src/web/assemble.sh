#!/usr/bin/env bash
# assemble.sh BUILD: copies its input, with each line {{NAME}} replaced by what it names, so that the
# page, or the module, is a single file.
# BUILD is the folder that has solver.js and solver.wasm.
set -euo pipefail
build=$1

print_puzzles() {
  local file
  for file in puzzles_ascii/* puzzles_blocks/*; do
    printf '<script type="text/plain" data-file="%s">' "${file##*/}"
    cat "$file"
    echo '</script>'
  done
}

while IFS= read -r line; do
  name=${line#'{{'}
  name=${name%'}}'}
  case $line in
    '{{puzzles}}') print_puzzles ;;
    '{{solver.js}}') cat "$build/solver.js" ;;
    '{{solver.wasm}}') base64 < "$build/solver.wasm" ;;
    # The files of src/output/page are wrapped as C++ strings.
    '{{'*'}}') sed -e 's/^R"embedded(//' -e '/^)embedded"$/d' "src/$name" ;;
    *) printf '%s\n' "$line" ;;
  esac
done
