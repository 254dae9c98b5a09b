#!/usr/bin/env bash
# No folder of src includes one above it, and the plain search includes nothing of the fast one.
set -u
layers=(core system puzzle search/control search/model search/movegen search/heuristics search/exact
  search/tiles search/suboptimal search search/study input output cli tester web)

status=0
for folder in $(find src/*/ -name '*.h' -exec dirname {} \; | sort -u); do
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
  esac
  grep -H '^#include "' "src/$folder"/*.{h,cpp} 2> /dev/null | grep -vE "\"(sliding_block.h|${allowed#|})(/[^/]*)?\"" && status=1
done
grep -H '^#include "' src/search/plain.{h,cpp} | grep -vE '"(core/|system/|search/control/|search/plain.h|sliding_block.h)' && status=1
grep -H '^#include "' src/sliding_block.h && status=1
exit $status
