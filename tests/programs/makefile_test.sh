#!/usr/bin/env bash
# What the Makefile takes from its environment, and how many jobs it runs. Nothing is compiled.
source tests/programs/expect.sh
forget_outer_make
unset ARCH CXXFLAGS SANITIZE CTEST_PARALLEL_LEVEL
mkdir -p src/command machine
cp "$root/src/command/version.h" src/command
cp "$root/Makefile" .

# A recipe can see from MAKEFLAGS whether make runs jobs in parallel, in every version.
cat >> Makefile << 'END'
settings:
	@echo "flags [$(strip $(CXXFLAGS))] folders [$(BUILD) $(BIN)] jobs [$(JOBS)]"
	@case "$$MAKEFLAGS" in *--jobserver*) echo parallel ;; *) echo serial ;; esac
END

native=$(make settings | grep -o '^flags \[[^]]*\]')
require "there are no default flags" test -n "$native"
expect 0 out "$native" env ARCH=x86_64 make settings
expect 0 out 'flags [-O3]' env ARCH=x86_64 make settings ARCH=
expect 0 out 'flags [-O3]' env ARCH= make settings
expect 0 out 'flags [-O3 -march=native]' make settings ARCH=-march=native
expect 0 out 'folders [.build/release .]' env BUILD=x86_64-linux-gnu BIN=/usr/bin make settings
expect 0 out 'folders [here there]' make settings BUILD=here BIN=there

# on_machine CORES MIB COMMAND...: stand-ins report that many cores and that much memory, and no
# container's limit.
on_machine() {
  printf '#!/bin/sh\necho %d\n' "$1" > machine/nproc
  printf '#!/bin/sh\necho %d\n' $(($2 << 20)) > machine/sysctl
  printf '#!/bin/sh\n' > machine/cat
  chmod +x machine/*
  PATH=$work/machine:$PATH "${@:3}"
}

expect 0 out 'jobs [8]' on_machine 8 65536 make settings
expect 0 out 'jobs [5]' on_machine 64 8192 make settings
expect 0 out 'jobs [1]' on_machine 4 256 make settings
expect 0 out parallel on_machine 8 65536 make settings
expect 0 out serial on_machine 4 256 make settings
expect 0 out parallel on_machine 4 256 make settings -j2
for option in -j1 -sj1 --jobs=1; do
  expect 0 out serial on_machine 8 65536 make settings $option
done
expect 0 out serial on_machine 8 65536 env MAKEFLAGS=-j1 make settings
expect 0 out serial on_machine 8 65536 make clean settings

conclude
