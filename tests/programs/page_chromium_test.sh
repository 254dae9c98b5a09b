#!/usr/bin/env bash
source tests/programs/page/chromium.sh
source tests/programs/page/browser.sh
