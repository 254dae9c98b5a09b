#!/usr/bin/env bash
# Git for Windows turns line ends into CR LF, unless it is told not to.
[ -e .gitattributes ] && command -v git > /dev/null || { echo "skipped: not a git clone"; exit 77; }
source tests/programs/expect.sh

kept=(expected_output tests/programs)
mkdir -p upstream/tests
cp "$root/.gitattributes" upstream
for folder in "${kept[@]}"; do cp -R "$root/$folder" "upstream/$folder"; done
git -C upstream init -q && git -C upstream add -A &&
  git -C upstream -c core.autocrlf=true checkout-index -a --prefix="$work/clone/"
for folder in "${kept[@]}"; do
  require "$folder was changed" diff -rq "$root/$folder" "clone/$folder"
done
conclude
