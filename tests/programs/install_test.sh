#!/usr/bin/env bash
# Makes the tarball, installs from it, deletes the source, and uses what was installed.
#
# To save time, the unpacked tarball gets a copy of the tested build. Installing must compile nothing,
# even though it is not given that build's flags. .ci/release builds a tarball from nothing.
source tests/programs/expect.sh
forget_outer_make
set -e

# The state of the tested build, which must stay as it is.
fingerprint() { find "$BUILD/flags" "$BUILD/src" -type f ! -name '*.new' -exec cksum {} + | sort; }
fingerprint > before

cp -R "$root"/{Makefile,README.txt,src,tests,puzzles_ascii,puzzles_blocks,expected_output} \
  "$root"/.ci "$root"/.clang-{format,tidy} .
make -s dist
tar -xzf sliding_block-*.tar.gz
unpacked=$(echo sliding_block-*/)

require "the tarball's sources differ" diff -r "$root/src" "$unpacked/src"

objects=$unpacked/.build/release
mkdir -p "$objects"
cp "$BUILD/libsliding_block.a" "$objects"
echo 'other flags' > "$objects/flags"
cp "$solver"* "$unpacked"

make -C "$unpacked" install DESTDIR="$work/a stage" PREFIX=/opt/sb > commands
make -C "$unpacked" install DESTDIR="$work/debian" prefix=/usr libdir=/usr/lib/arch mandir=/opt/man >> commands
rm -rf src .build sliding_block-*
set +e
grep -e ' -c ' commands | sed 's/^/make install compiled: /' > compiled
require "$(< compiled)" test ! -s compiled

require "mandir was not honoured" test -e debian/opt/man/man1/sliding_block.1
require "libdir was not honoured" grep -qxF 'libdir=${prefix}/lib/arch' debian/usr/lib/arch/pkgconfig/sliding_block.pc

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

# The README's program, built against the installed copy as its pkg-config file says.
sed -n '/^    #include <sliding_block.h>/,/^    }/s/^    //p' README.txt > example.cpp
mv "$installed" moved # to a path without a space, which these flags could not hold
flags=$(sed -n -e 's/^Cflags: //p' -e 's/^Libs: //p' moved/lib/pkgconfig/sliding_block.pc |
  sed -e 's|${includedir}|moved/include|' -e 's|${libdir}|moved/lib|')
require "the pkg-config file has another prefix" grep -qx prefix=/opt/sb moved/lib/pkgconfig/sliding_block.pc
compiler=$(sed 's/ -std=c++20 .*//' "$BUILD/flags")
require "the README's program does not build" $compiler -std=c++20 example.cpp $flags -o example
expect 0 out "4 moves" ./example
mv moved "$installed"

make -s uninstall DESTDIR="$work/a stage" prefix=/opt/sb
[ -z "$(find "$work/a stage" -type f)" ] || echo "uninstall left files behind" >> failures
require "the tested build was changed" cmp -s before <(fingerprint)
conclude
