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
cp "$BUILD"/libsliding_block.* "$objects"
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

# The programs of the README and the manual, built against the installed copy as its pkg-config file says.
sed -n '/^    #include <sliding_block.h>/,/^    }/s/^    //p' README.txt > example.cpp
mv "$installed" moved # to a path without a space, which these flags could not hold
flags=$(sed -n -e 's/^Cflags: //p' -e 's/^Libs: //p' moved/lib/pkgconfig/sliding_block.pc |
  sed -e "s|\${includedir}|$work/moved/include|" -e "s|\${libdir}|$work/moved/lib|g")
require "the pkg-config file has another prefix" grep -qx prefix=/opt/sb moved/lib/pkgconfig/sliding_block.pc
compiler=$(sed 's/ -std=c++20 .*//' "$BUILD/flags")
require "the README's program does not build" $compiler -std=c++20 example.cpp $flags -o example
expect 0 out "4 moves" ./example

# A CMake project finds the package, although it has been moved. It makes a plugin of each library, in
# C99, and the manual's program.
mkdir game
example_in moved/share/man/man3/sliding_block.3 C++ > game/hint.cpp
cat > game/plugin.c << 'END'
#include <sliding_block_c.h>
int is_solvable(const char* puzzle) { return sliding_block_run(puzzle, 0, 0, 0, 0, 0, 0) == 0; }
END
echo 'int is_solvable(const char*); int main(void) { return !is_solvable("1 2 0 3") || is_solvable("2 1 0 3"); }' > game/host.c
cat > game/CMakeLists.txt << 'END'
cmake_minimum_required(VERSION 3.16)
project(game C CXX)
set(CMAKE_C_FLAGS "-std=c99 -pedantic -Werror")
find_package(sliding_block 1.2 REQUIRED)
add_executable(hint hint.cpp)
target_link_libraries(hint sliding_block::sliding_block)
foreach(library sliding_block static)
  add_library(plugin_${library} SHARED plugin.c)
  target_link_libraries(plugin_${library} PRIVATE sliding_block::${library})
  add_executable(host_${library} host.c)
  target_link_libraries(host_${library} plugin_${library})
endforeach()
END
{ CXX=$compiler cmake -S game -B game/build -DCMAKE_PREFIX_PATH="$work/moved" && cmake --build game/build; } > log 2>&1 ||
  cat log >> failures
expect 0 out "1,0 to 0,0" game/build/hint
for host in game/build/host_{sliding_block,static}; do require "$host gives a wrong answer" "$host"; done

if [ -e "$BUILD/libsliding_block.so" ]; then
  library=moved/lib/libsliding_block.so
  expect 0 out "soname: [libsliding_block.so.1." readelf -d $library
  nm -DC --defined-only $library | cut -d ' ' -f 3- | sed -E 's/^[a-z ]+ for //; s/^sliding_block:://; s/[^A-Za-z_].*//' |
    while read -r name; do
      require "the library exports $name" grep -qw "$name" moved/include/sliding_block*.h
    done
  if command -v python3 > /dev/null; then
    example_in moved/share/man/man3/sliding_block.3 Python > hint.py
    expect 0 out GU env LD_LIBRARY_PATH=moved/lib python3 hint.py
  fi
fi
mv moved "$installed"

ln -s "$root/src" src # for the version
make -s uninstall DESTDIR="$work/a stage" prefix=/opt/sb
[ -z "$(find "$work/a stage" ! -type d)" ] || echo "uninstall left files behind" >> failures
require "the tested build was changed" cmp -s before <(fingerprint)
conclude
