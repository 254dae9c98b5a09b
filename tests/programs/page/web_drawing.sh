# Drawing a puzzle, by mouse, touch and keys.

# The puzzle's text, on one line.
expect_drawn() { expect "$(element '#text').value.trim().replaceAll('\\n\\n', ' | ').replaceAll('\\n', ' ')" "$1"; }
take_tool() { use "#tools label:has([value=$1])"; }

# draw_and_solve mouse|touch
draw_and_solve() {
  open_app
  use '#draw-new'
  fill '[name=height]' 4
  drag_in "$1" start 0,0 0,1
  drag_in "$1" start 0,0 1,0 # from a piece, which so becomes an L
  drag_in "$1" goal 3,2
  drag_in "$1" start 1,1 2,2
  drag_in "$1" start 0,3 0,2 0,1 # as far as there is room
  fill '[name=axes]' "'h'"
  expect_drawn '4 4 | aacc abb_ _bb_ ____ | ____ ____ __aa __a_ | horizontal: c'
  take_tool erase
  drag_in "$1" start 2,2
  take_tool piece
  drag_in "$1" start 2,1 3,1
  take_tool wall
  drag_in "$1" start 3,3
  take_tool gate
  drag_in "$1" goal 3,2
  take_tool move
  drag_in "$1" start 2,1 2,0
  expect_drawn '4 4 | aacc a___ b___ b_=# | ____ ____ __aa __a# | horizontal: c'
  expect_text '#message' ''
  expect 'document.documentElement.scrollWidth <= innerWidth' true
  evaluate "$(element '#text').value"
  fewest=$("$BIN/sliding_block" -batch - <<< "$value" | cut -f 2)
  play
  expect_in_frame '#score' "0 moves; the fewest is $fewest."
  for ((move = 0; move < 2 * fewest; move++)); do click_in_frame '#hint'; done
  expect_in_frame '#score' "Solved in $fewest moves; the fewest is $fewest."
}

set_window 390 760
draw_and_solve touch
set_window 1100 720
draw_and_solve mouse

# What is not a puzzle gets the reader's error, and can be undone.
use 'nav [data-view=draw]'
take_tool gate
drag_in mouse start 2,0
expect "$(element '#message.error').textContent.replace(/:.*/s, '')" my_puzzle.txt
use '#undo'
expect_text '#message' ''
press z Control
expect_drawn '4 4 | aacc a___ _b__ _b=# | ____ ____ __aa __a# | horizontal: c'
use '#redo'
use '#clear'
use '#undo'
expect_drawn '4 4 | aacc a___ b___ b_=# | ____ ____ __aa __a# | horizontal: c'

# A reload keeps the drawing.
reload
await_app
drag_in mouse start 2,0
fill '[name=ending]' "'right'"
expect_drawn '4 4 | aacc a___ b___ b_=# | ____ ____ __aa __a# | horizontal: c goal: b right'

open_app
use '#draw-new'
evaluate "$(element '#start').focus()"
press ArrowRight Shift
for key in ArrowDown ' ' w ArrowDown ' ' ArrowDown ' ' Delete p ArrowUp ArrowUp ArrowUp ' '; do press "$key"; done
evaluate "$(element '#goal').focus()"
for key in ArrowDown ArrowDown ArrowDown ArrowDown ' '; do press "$key"; done
expect_drawn '4 5 | aa__ _b__ _#__ ____ ____ | ____ ____ _#__ ____ _aa_'

# Each bundled puzzle that can be drawn, and each of many random drawings that is a puzzle, is read back
# as it was drawn.
expect "(async () => {
  const essence = (drawing) => JSON.stringify([drawing.ground, drawing.metric, drawing.pieces
    .map((piece) => [piece.cells, piece.name, drawing.axesOf(piece)]).sort(),
    drawing.pieces.flatMap((piece) => piece.places.map((place) => piece.name + place)).sort()]);
  const read = async (source) => Drawing.of(await app.solver.show(source, 'json'));
  const readBack = (drawing) => read({
    files: [{ name: 'copy', text: drawing.text() }], options: [] });
  const drawings = [];
  for (const files of bundledPuzzles().values()) await read({ files, options: [] }).then((one) => drawings.push(one), () => {});
  if (drawings.length < 20) return 'too few bundled puzzles can be drawn';

  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  for (let count = 0; count < 150; ++count) {
    const drawing = new Drawing(1 + below(6), 1 + below(6));
    const cell = () => [below(drawing.height), below(drawing.width)];
    for (let strokes = 0; strokes < 20; ++strokes) {
      const tool = ['piece', 'piece', 'piece', 'piece', 'piece', 'move', 'wall', 'gate', 'erase'][below(9)];
      const from = cell();
      app.editor.apply(drawing, { side: below(3) ? 'start' : 'goal', from, tool }, tool == 'piece' && below(2) ? cell() : from);
    }
    for (const piece of drawing.pieces) piece.axes = ['hv', 'hv', 'h', 'v', ''][below(5)];
    drawing.lengthwise = below(4) == 0;
    await readBack(drawing).then(() => drawings.push(drawing), () => {});
  }
  if (drawings.length < 80) return 'too few random drawings are puzzles';
  for (const drawing of drawings) {
    if (essence(await readBack(drawing)) != essence(drawing)) return drawing.text();
  }
  return 'all alike';
})()" 'all alike'
