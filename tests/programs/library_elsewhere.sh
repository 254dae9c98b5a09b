#!/usr/bin/env bash
# The library where `make test` cannot take it: as the module of `make web`, and on an emulated
# processor without AVX2. It needs node and qemu-user.
source tests/programs/expect.sh

cp "$root/sliding_block.mjs" .
example_in "$root/src/sliding_block.3" JavaScript > hint.mjs
expect 0 out "G up 1" node hint.mjs
cat > blocks.mjs << 'END'
import { run } from "./sliding_block.mjs";
const blocks = ["1 3\n1 1 0 0\n", ["-maximum_moves", 1], "1 1 0 2\n"];
console.log(JSON.stringify([await run(...blocks), (await run("a?")).status]));
END
expect 0 out '[{"status":0,"output":"0 0 0 2\n","messages":""},2]' node blocks.mjs

cat > old.cpp << 'END'
#include <cstdio>
#include "sliding_block.h"
#include "sliding_block_c.h"
using namespace sliding_block;
void call(void (*way_in)()) try { way_in(); } catch (const std::runtime_error&) { std::printf("refused, "); }
int main() {
  call([] { parse_puzzle("1 2 0 3"); });
  call([] { parse_puzzle("1 2\n1 1 0 0", "1 1 0 1"); });
  call([] { read_puzzle({{"puzzle", "1 2 0 3"}}); });
  call([] { list_puzzles({}); });
  call([] { decode({"text", "text"}); });
  call([] { run_batch({}, [](const Limits&) {}); });
  char* messages = nullptr;
  const int status = sliding_block_run("1 2 0 3", nullptr, nullptr, nullptr, nullptr, nullptr, &messages);
  std::printf("%d %s", status, messages);
  sliding_block_free(messages);
}
END
if grep -q mavx2 "$BUILD/flags"; then
  for library in "$BUILD"/libsliding_block.{a,so}; do
    c++ -std=c++20 -I"$root/src" old.cpp "$library" -Wl,-rpath,"$BUILD" -pthread -o old
    expect 0 out "$(printf 'refused, %.0s' 1 2 3 4 5 6)126 this solver was built for a newer" qemu-x86_64 -cpu Nehalem ./old
  done
  expect 126 err "newer processor" qemu-x86_64 -cpu Nehalem "$solver" -version
fi
conclude
