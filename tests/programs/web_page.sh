#!/usr/bin/env bash
# web_page.sh chromium|firefox: tests the page that `make web` has built, beside the programs in $BIN.
parts='web_app web_solving web_text web_hints web_drawing'
source "tests/programs/page/$1.sh"
source tests/programs/page/browser.sh
