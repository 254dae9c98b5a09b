# What the tests of sliding_block.html share. The page is copied, to show that it needs no other file.
app=$work/app.html
cp sliding_block.html "$app"

await_app() {
  wait_until "document.body.ariaBusy == 'false'"
  settle
}

# open_app [FRAGMENT]
open_app() {
  visit "$work/probe.html"
  evaluate "sessionStorage.clear()"
  visit "$app${1-}"
  await_app
}

# use SELECTOR: clicks it, and waits for what follows.
use() {
  evaluate "$(element "$1").scrollIntoView({ block: 'nearest' })"
  click "$1"
  await_app
}

# fill SELECTOR JAVASCRIPT: gives a field that value, as a person would.
fill() {
  evaluate "((field) => {
    field.value = $2;
    for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
  })($(element "$1"))"
  await_app
}

# The bytes of a file, as JavaScript.
bytes_of() { echo "Uint8Array.from(atob('$(base64 < "$1" | tr -d '\n')'), (byte) => byte.charCodeAt())"; }

paste_file() { fill '#text' "new TextDecoder().decode($(bytes_of "$1"))"; }

# open_files NAME FILE...: as the file chooser does.
open_files() {
  local files=
  while (($# > 0)); do
    files+="new File([$(bytes_of "$2")], '$1'),"
    shift 2
  done
  evaluate "app.chooser.open([$files], false)"
  await_app
}

# run_command NAME: presses the button for it that is on the screen.
run_command() { use "nav [data-command=$1], form:not([hidden]) [data-command=$1]"; }

# The puzzle's text, on one line.
expect_written() { expect "app.source.text.trim().replaceAll('\\n\\n', ' | ').replaceAll('\\n', ' ')" "$1"; }

# The page of the Play view is in a frame.
in_frame() { echo "app.played.frame.contentWindow.eval(\`$1\`)"; }
expect_in_frame() { expect "$(in_frame "$(element "$1").textContent")" "$2"; }
await_search() { wait_until "$(in_frame '!hints.search')"; }

# point_in_frame JAVASCRIPT: leaves in $value where on the screen that point of the frame is.
point_in_frame() {
  evaluate "((point, frame) => $as_point({ x: point.x + frame.x, y: point.y + frame.y }))
    ($(in_frame "$1"), app.played.frame.getBoundingClientRect())"
}

click_in_frame() {
  point_in_frame "(box => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 }))
    ($(element "$1").getBoundingClientRect())"
  stroke mouse "$value"
  settle
}

# drag_in mouse|touch start|goal|tray ROW,COLUMN...: the last is the tray of the Play view.
drag_in() {
  local cell point points=()
  for cell in "${@:3}"; do
    point="new DOMPoint(${cell#*,} * 40 + 20, ${cell%,*} * 40 + 20)
      .matrixTransform($(element "#$2").getScreenCTM())"
    if [[ $2 == tray ]]; then point_in_frame "$point"; else evaluate "$as_point($point)"; fi
    points+=("$value")
  done
  stroke "$1" "${points[@]}"
  await_app
}

play() {
  use 'nav [data-view=play]'
  await_search
}

expect_fewest() {
  play
  expect_in_frame '#score' "0 moves; the fewest is $1."
}
