#!/usr/bin/env bash
# Makes the tarball, builds and installs from it, deletes the source, and uses what was installed.
[ -z "${SANITIZE:-}" ] || { echo "skipped: it builds its own programs"; exit 77; }
source tests/programs/expect.sh
unset BIN MAKEFLAGS MFLAGS
set -e

cp -R "$root"/{Makefile,README.txt,src,tests,puzzles_ascii,puzzles_blocks,expected_output} \
  "$root"/.clang-{format,tidy} .
make -s dist
tar -xzf sliding_block-*.tar.gz
places=(DESTDIR="$work/a stage" PREFIX=/opt/sb)
make -s -j2 -C sliding_block-*/ CXXFLAGS=-O0 install "${places[@]}"
rm -rf src .build sliding_block-*
set +e

installed="$work/a stage/opt/sb"
"$installed/bin/sliding_block" puzzles_ascii/red_donkey.txt |
  expect 0 out Verified "$installed/bin/sliding_block_tester" puzzles_ascii/red_donkey.txt
expect 0 out "</html>" "$installed/bin/sliding_block" puzzles_ascii/puzzle1.txt -output html

grep -qE '^.TH .* [0-9]{4}-[0-9]{2}-[0-9]{2} ' "$installed/share/man/man1/sliding_block.1" ||
  echo "the manual has no date" >> failures

# The manual is the full reference, so it has every option that either program lists.
for option in $("$installed/bin/sliding_block" -help | grep -oE ' -[a-z_]{2,}') -fewest; do
  expect 0 out "\\$option" cat "$installed/share/man/man1/sliding_block.1"
done

make -s uninstall DESTDIR="$work/a stage" prefix=/opt/sb
[ -z "$(find "$work/a stage" -type f)" ] || echo "uninstall left files behind" >> failures
conclude
