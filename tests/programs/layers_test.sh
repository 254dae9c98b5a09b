#!/usr/bin/env bash
# No folder of src includes one above it, and the plain search includes nothing of the fast one.
# Within the search, each of the seams below stays where it is.
set -u
layers=(core system puzzle search/control search/model search/movegen search/heuristics search/exact
  search/regression search/tiles search/any search search/census search/generate search/disk input output
  library command cli tester web)

status=0
for folder in $(find src/*/ \( -name '*.h' -o -name '*.cpp' \) -exec dirname {} \; | sort -u); do
  folder=${folder#src/}
  allowed=
  for layer in "${layers[@]}" none; do
    allowed+="|$layer"
    [ "$layer" != "$folder" ] || break
  done
  [ "$layer" != none ] || { echo "src/$folder has no place among the layers"; status=1; }
  case $folder in
    search/*) allowed+='|search/tuning.h' ;;
    input | output) allowed="|core|system|puzzle|$folder|output/page" ;;
    command) allowed='|system|command|sliding_block_c.h' ;;
    web) allowed='|command' ;;
  esac
  grep -H '^#include "' "src/$folder"/*.{h,cpp} 2> /dev/null | grep -vE "\"(sliding_block.h|${allowed#|})(/[^/]*)?\"" && status=1
done
grep -H '^#include "' src/search/plain.{h,cpp} | grep -vE '"(core/|system/|search/control/|search/plain.h|sliding_block.h)' && status=1
grep -H '^#include "' src/sliding_block{,_c}.h && status=1
grep -rH '^#include "' src/system | grep -vE '"(system/|sliding_block.h)' && status=1
grep -rnE '\b(solve|take_census|count_all_starts)_within\b' src && status=1
[ "$(wc -l < src/cli/solver_main.cpp)" -lt 20 ] || { echo "the solver's main belongs in src/command"; status=1; }

# only WHAT PATTERN PLACES: under src/search, the pattern occurs in those places and in no others.
only() {
  local found
  found=$(cd src/search && grep -rlE "$2" . | cut -c3-)
  [ -n "$found" ] || { echo "nothing $1 any more: mend this test"; status=1; }
  found=$(grep -vE "^($3)" <<< "$found") && { echo "$1, but should not:" $found; status=1; }
}
only 'knows of checkpoints' '[Cc]heckpoint' 'disk/|tuning.h'
only 'chooses databases' '\.choose\(|<HoleHeuristic>' 'heuristics/ladder.cpp'
only 'has a ladder' '\bLadder\b' 'heuristics/ladder|exact/race|tiles/(ida_star|tile_ladder)|any/restarts|disk/|methods'
only 'retries with longer keys' 'catch \(const KeyOverflow' 'movegen/generator_factory.h'
only 'makes counters for a search' '\bCounters \w+;' 'control/job'
only 'reverses a problem' 'swap\(kind.starts' 'model/problem.cpp'
only 'counts the solutions of a census' '\bcount_solutions\(' 'census/(state_space.cpp|solution_count)'
only 'uses IDA*' '#include "search/tiles/ida_star' 'tiles/|methods.cpp|disk/on_disk.cpp'
sed -n '/^struct Resources {/,/^};/p' src/search/control/resources.h | grep -E '\*|optional|bool' &&
  { echo 'Resources may have no switch'; status=1; }
[ "$(wc -l < src/search/tuning.h)" -lt 300 ] || { echo 'tuning.h has grown too long'; status=1; }
exit $status
