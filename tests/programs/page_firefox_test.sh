#!/usr/bin/env bash
[[ -z ${SANITIZE:-} ]] || { echo "skipped: Chromium's test gives the solver the same work"; exit 77; }
source tests/programs/page/firefox.sh
source tests/programs/page/browser.sh
