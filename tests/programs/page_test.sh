#!/usr/bin/env bash
# Uses the page in a real browser, with its mouse and keyboard, and compares what is on the screen
# with the frames that the solver prints.
set -euo pipefail
source tests/programs/browser.sh

work=$(mktemp -d)
trap 'stop_browser; rm -rf "$work"' EXIT
start_browser "$work"

expect() {
  evaluate "$1"
  [[ $value == "$2" ]] && return
  printf 'line %s: %s\nis:\n%s\nshould be:\n%s\n' "${BASH_LINENO[*]}" "$1" "$value" "$2" >&2
  exit 1
}

# open_page NAME ARGUMENTS...: as the solver writes it for these arguments.
open_page() {
  "$BIN/sliding_block" "${@:2}" -output frames > "$work/frames" || (($? == 1))
  "$BIN/sliding_block" "${@:2}" -output html > "$work/$1.html" || (($? == 1))
  visit "$work/$1.html"
}

# The tray as a frame shows it, from what lies under five points of each cell on the screen. A cell
# that a piece covers only in part reads "?".
seen="(() => {
  const tray = document.getElementById('tray');
  const { width, height } = document.querySelector('.floor').getBBox();
  const under = (x, y) => {
    const point = new DOMPoint(x, y).matrixTransform(tray.getScreenCTM());
    const piece = document.elementFromPoint(point.x, point.y).closest('#tray .piece');
    if (piece) return piece.querySelector('text').textContent;
    return document.querySelector('.floor').isPointInFill(new DOMPoint(x, y)) ? '_' : '*';
  };
  const spots = [[0, 0], [-16, 0], [16, 0], [0, -16], [0, 16]];
  const lines = [];
  for (let y = 20; y < height; y += 40) {
    let line = '';
    for (let x = 20; x < width; x += 40) {
      const all = spots.map(([u, v]) => under(x + u, y + v));
      line += new Set(all).size == 1 ? all[0] : '?';
    }
    lines.push(line);
  }
  return lines.join(' ');
})()"

# Without its rim, and on one line.
frame() {
  awk -v wanted="$1" '/^Move/ { number++ } /^\*/ && number == wanted' "$work/frames" |
    sed '1d; $d; s/^.//; s/.$//' | paste -sd ' ' -
}

text_of() { echo "document.querySelector('$1').textContent"; }
is_paused="document.getElementById('play').ariaLabel == 'Play'"

expect_move() {
  wait_until "$is_paused && $seen == '$(frame "$1")'"
  expect "document.getElementById('scrubber').value" "$1"
  expect "document.querySelector('#rows [aria-current]').dataset.number" "$1"
}

fits_window="[document.documentElement.scrollWidth <= innerWidth,
  document.documentElement.scrollHeight <= innerHeight].join()"

# A ring, an L, a piece in two parts, walls, and routes that turn.
name='<b>&"x.txt'
cat > "$work/$name" << 'END'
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
cat > "$work/donkey.txt" << 'END'
4 5
abbc
abbc
deef
dghf
i__j

____
____
____
_bb_
_bb_
END

echo "It plays to the last move, and needs nothing but itself."
set_window 1100 720
open_page shapes "$work/$name" -metric path
expect "$(text_of h1)" "$work/$name"
expect document.title "$work/$name"
expect_move 0
click '#play'
expect_move 3
expect "$(text_of '#status')" 'Move 3 of 3: c up, left. Solved.'
expect "performance.getEntriesByType('resource').length" 0

echo "A piece passes through the places between, round the corner of its route."
click '#first' && expect_move 0
expect "[2.25, 2.75].map(function (time) {
  this.show(time);
  const { e, f } = document.querySelector('#pieces').lastElementChild.transform.baseVal[0].matrix;
  return [e, f].map((at) => (at % 40 ? 'between' : at / 40));
}, new Tray(document.getElementById('tray'))).join(' ')" '1,between between,3'

echo "Tiles that share a name each make their own moves."
open_page colours puzzles_ascii/colours.txt
click '#last'
expect "['#pieces', '#goal'].map((part) => [...document.querySelectorAll(part + ' .piece')].map(
  (piece) => piece.textContent + piece.getAttribute('transform')).sort().join()).reduce((a, b) => a === b)" true

echo "Buttons, keys, the scrubber and the list."
open_page donkey "$work/donkey.txt" -metric path
click '#forward' && expect_move 1
click '#last' && expect_move 81
click '#forward' && expect_move 81
click '#back' && expect_move 80
click '#first' && expect_move 0
press ArrowLeft && expect_move 0
for _ in 1 2 3; do press ArrowRight; done
expect_move 3
press ArrowLeft && expect_move 2
click '[data-number="7"]' && expect_move 7
press End && expect_move 81
click '#scrubber' 0.25
evaluate "document.getElementById('scrubber').value"
((value > 15 && value < 25))
expect_move "$value"
press Home && expect_move 0

echo "A pause ends between two moves, and the speed can change."
press ' '
wait_until "document.getElementById('scrubber').value > 1"
press ' '
evaluate "document.getElementById('scrubber').value"
expect_move "$value"
press - && expect "document.getElementById('speed').value" 0.5
for _ in 1 2 3 4 5 6; do press +; done
expect "document.getElementById('speed').value" 64
press ' ' && expect_move 81

echo "A phone, dark mode and reduced motion."
set_window 320 568
press Home && expect_move 0
expect "$fits_window" true,true
prefer prefers-color-scheme dark
expect "getComputedStyle(document.body).backgroundColor" 'rgb(20, 23, 28)'
prefer prefers-reduced-motion reduce
expect "document.getElementById('forward').click(), $seen" "$(frame 1)"

echo "On a large tray, the view follows the move."
{
  echo 30 30
  for ((cell = 1; cell < 900; cell++)); do echo "1 1 $((cell / 30)) $((cell % 30))"; done
} > "$work/init"
for ((column = 0; column < 29; column++)); do echo "1 1 0 $column"; done > "$work/goal"
sed '1,30d' "$work/init" >> "$work/goal"
set_window 1100 720
open_page large "$work/init" "$work/goal"
moved_is_seen="(box => document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)
  .closest('.piece').textContent + ' ' + (box.width > 20))
  (document.querySelector('.current').getBoundingClientRect())"
press End && expect "$moved_is_seen" '29 true'
press z && expect "$moved_is_seen" '29 false'

echo "With nothing to play there are no controls."
printf '2 1\nab\n\nba\n' > "$work/stuck.txt"
printf '2 1\nab\n\na_\n' > "$work/done.txt"
for puzzle in stuck:'Cannot be solved' done:'Solved in 0 moves'; do
  open_page "${puzzle%:*}" "$work/${puzzle%:*}.txt"
  expect "$(text_of 'header p').startsWith('${puzzle#*:}')" true
  expect "$seen" ab
  expect "document.getElementById('play').offsetParent" null
done

echo "The picture and the storyboard are well-formed, whatever the file is called."
mv "$work/$name" "$work/$name"$'\x1b'
for option in -show -any; do
  "$BIN/sliding_block" "$work/$name"$'\x1b' "$option" -output svg > "$work/$option.svg"
  visit "$work/$option.svg"
  expect "document.querySelector('parsererror')" null
  expect "$(text_of text)" "$work/$name\\x1b"
done
