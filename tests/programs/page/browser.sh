# Uses the page in a real browser, with its mouse, touch and keys, and compares what is on the screen
# with what the solver prints. It is sourced after a driver, chromium.sh or firefox.sh, which has:
#
#   start_browser             with the help of process.sh; skips the test if no browser starts
#   close_browser             asks it to end
#   navigate URL, reload_page     return when the page has loaded
#   resize WIDTH HEIGHT
#   run_script JSON_TEXT      leaves an answer with "value":"..." in $reply
#   emulate FEATURE VALUE     a setting of the user's, such as prefers-color-scheme
#   press KEY [Shift|Control]
#   stroke mouse|touch POINT...   down at the first, up at the last; each is '"x": 1, "y": 2'
set -euo pipefail
work=$(mktemp -d)
source tests/programs/page/process.sh
trap 'stop_browser; rm -rf "$work"' EXIT
start_browser

# evaluate JAVASCRIPT: waits if it gives a promise, and leaves the result as text in $value.
evaluate() {
  local code=${1//\\/\\\\}
  code=${code//\"/\\\"}
  run_script "if (window.failure) throw failure;\
    Promise.resolve((${code//$'\n'/\\n})).then(encodeURIComponent)"
  [[ $reply =~ \"value\":\"([^\"]*)\" ]] || { echo "no value in $reply" >&2; exit 1; }
  printf -v value %b "${BASH_REMATCH[1]//%/\\x}"
}

# wait_until JAVASCRIPT: for as long as it takes, short of a hang.
wait_until() {
  local tries
  for ((tries = 0; tries < 2400; tries++)); do
    evaluate "$1"
    [[ $value != true ]] || return 0
    sleep 0.05
  done
  echo "line ${BASH_LINENO[*]}: never true: $1" >&2
  exit 1
}

same() {
  [[ $2 == "$3" ]] && return
  printf 'line %s: %s\nis:\n%s\nshould be:\n%s\n' "${BASH_LINENO[*]}" "$1" "$2" "$3" >&2
  exit 1
}

expect() {
  evaluate "$1"
  same "$1" "$value" "$2"
}

element() { echo "document.querySelector('$1')"; }
expect_text() { expect "$(element "$1").textContent" "$2"; }
is_shown() { echo "($(element "$1").getClientRects().length > 0)"; }

# The page answers a change of its layout in the next frame, so two frames later it has done so.
settle() {
  evaluate 'new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))'
}

set_window() {
  resize "$1" "$2"
  wait_until "innerWidth == $1 && innerHeight == $2"
}

prefer() {
  emulate "$1" "$2"
  wait_until "matchMedia('($1: $2)').matches"
  settle
}

# The old page is marked, so that it cannot pass for the new one.
await_page() {
  evaluate 'window.isOld = true'
  "$@"
  wait_until "!window.isOld && document.readyState == 'complete'"
  evaluate "addEventListener('error', (event) => (window.failure = event.message))"
  settle
}

visit() { await_page navigate "file://$1"; }
reload() { await_page reload_page; }

# open_page ARGUMENTS...: as the solver writes it for them, under a new name. $work/frames gets the
# frames of the same solution.
pages=0
open_page() {
  page=$work/$((++pages)).html
  "$BIN/sliding_block" "$@" -output frames > "$work/frames" 2> /dev/null || (($? == 1))
  "$BIN/sliding_block" "$@" -output html > "$page" 2> /dev/null || (($? == 1))
  visit "$page"
}

as_point='(({ x, y }) => `"x": ${Math.round(x)}, "y": ${Math.round(y)}`)'

# point_in SELECTOR [SHARE]: leaves in $value the point at this share of the element's width.
point_in() {
  evaluate "(box => $as_point({ x: box.x + box.width * ${2-0.5}, y: box.y + box.height / 2 }))
    ($(element "$1").getBoundingClientRect())"
}

click() {
  point_in "$@"
  stroke mouse "$value"
  settle
}

# drag mouse|touch ROW,COLUMN...: through the middles of these cells. With one cell it is a tap.
drag() {
  local cell points=()
  for cell in "${@:2}"; do
    evaluate "$as_point(new DOMPoint(${cell#*,} * 40 + 20, ${cell%,*} * 40 + 20)
      .matrixTransform($(element '#tray').getScreenCTM()))"
    points+=("$value")
  done
  stroke "$1" "${points[@]}"
}

# The tray as a frame shows it, from what lies under five points of each cell on the screen. A cell
# that a piece covers only in part reads "?".
seen="(() => {
  const tray = document.getElementById('tray');
  const [floor, gates] = ['.floor', '.gate'].map((part) => document.querySelector(part));
  const { width, height } = page.game.board.puzzle;
  const under = (x, y) => {
    const point = new DOMPoint(x, y);
    const onScreen = point.matrixTransform(tray.getScreenCTM());
    const piece = document.elementFromPoint(onScreen.x, onScreen.y).closest('#tray .piece');
    if (piece) return piece.querySelector('text').textContent;
    return gates?.isPointInFill(point) ? '=' : floor.isPointInFill(point) ? '_' : '*';
  };
  const spots = [[0, 0], [-16, 0], [16, 0], [0, -16], [0, 16]];
  const lines = [];
  for (let y = 20; y < 40 * height; y += 40) {
    let line = '';
    for (let x = 20; x < 40 * width; x += 40) {
      const all = spots.map(([u, v]) => under(x + u, y + v));
      line += new Set(all).size == 1 ? all[0] : '?';
    }
    lines.push(line);
  }
  return lines.join(' ');
})()"

# frame NUMBER: without its rim, and on one line.
frame() {
  awk -v wanted="$1" '/^Move/ { number++ } /^\*/ && number == wanted' "$work/frames" |
    sed '1d; $d; s/^.//; s/.$//' | paste -sd ' ' -
}

# The name of the piece that is outlined.
marked="((outline) => [...document.querySelectorAll('#pieces > *')]
  .find((piece) => piece.getAttribute('transform') == outline.getAttribute('transform'))
  .textContent)($(element '#mark:not(.unused) .moved'))"

# A ring, an L, a piece in two parts, walls, and routes that turn.
shapes=$work/'<b>&"x.txt'
cat > "$shapes" << 'END'
7 5
rrr_#aa
r_r_#a_
rrr____
t_t____
#c#__##

_______
_______
_____aa
c____a_
_______
END
donkey=puzzles_ascii/red_donkey.txt

# A browser in a sandbox may start and yet be unable to read the test's files.
echo '<title>readable</title>' > "$work/probe.html"
visit "$work/probe.html"
evaluate document.title
[[ $value == readable ]] || give_up "cannot read a page in $work"
note_browser_works

set_window 1100 720
for part in ${parts:-trying copying watching appearance}; do source "tests/programs/page/$part.sh"; done
