# Drawing a puzzle, by mouse, touch and keys.

take_tool() { use "#tools label:has([value=$1])"; }
expect_fault() { expect_text '#message.error' "$1"; }

# begin_with klotski|rush_hour|numbers|other
begin_with() {
  open_app
  run_command clear
  use "#sorts [value=$1]"
}

# draw_pieces mouse|touch CELL[-CELL]...
draw_pieces() {
  local piece
  for piece in "${@:2}"; do drag_in "$1" start ${piece/-/ }; done
}

# enter_each_sort mouse|touch
enter_each_sort() {
  begin_with klotski
  draw_pieces "$1" 0,0-1,0 0,3-1,3 2,0-3,0 2,1-2,2 2,3-3,3 3,1 3,2 4,0 4,3
  expect_fewest 81

  begin_with rush_hour
  draw_pieces "$1" 2,0-2,1 1,3-3,3 4,2-4,4 0,0-0,1
  expect_written '6 6 | cc____ ___a__ _XXa__ ___a__ __bbb_ ______ | ______ ______ ______ ______ ______ ______ | lengthwise goal: X right metric: slide'
  expect_fewest 3

  begin_with numbers
  draw_pieces "$1" 1,1 0,0 0,2 0,3 0,1 1,2 2,2 1,3 1,0 3,1 2,3 3,3 2,0
  expect_text '#tip' 'Tap where tile 14 lies in the start.'
  draw_pieces "$1" 3,0 3,2
  expect_fewest 13

  begin_with other
  fill '[name=height]' 4
  fill '[name=width]' 4
  draw_pieces "$1" 0,0-0,1
  take_tool shape
  drag_in "$1" start 0,0 1,0 # which so becomes an L
  take_tool piece
  drag_in "$1" goal 3,2
  drag_in "$1" goal 2,2 2,1 2,2
  draw_pieces "$1" 1,1-2,2
  drag_in "$1" start 0,3 0,2 0,1 # as far as there is room
  draw_pieces "$1" 0,3
  fill '[name=axes]' "'h'"
  take_tool erase
  draw_pieces "$1" 2,2
  take_tool wall
  draw_pieces "$1" 3,3
  take_tool gate
  drag_in "$1" goal 3,2
  take_tool piece
  draw_pieces "$1" 2,1-3,1 2,1-2,0
  expect_written '4 4 | aacc a___ b___ b_=# | ____ ____ __aa __a# | horizontal: c metric: path'
  expect_text '#message' ''
  expect 'document.documentElement.scrollWidth <= innerWidth' true
  evaluate app.source.text
  fewest=$("$BIN/sliding_block" -batch - <<< "$value" | cut -f 2)
  expect_fewest "$fewest"
  for ((move = 0; move < 2 * fewest; move++)); do click_in_frame '#hint'; done
  expect_in_frame '#score' "Solved in $fewest moves; the fewest is $fewest."
}

echo "A puzzle of each sort is entered at a phone's size and at a desktop's."
set_window 390 760
enter_each_sort touch
use 'nav [data-view=draw]'
expect "(box => document.elementFromPoint(box.x - 4, box.y + 20).tagName + ' ' + Math.round(box.width / box.height))
  ($(element '#start').getBoundingClientRect())" 'FIGURE 1'
set_window 1100 720
enter_each_sort mouse

echo "Draw shows the very pieces that Play does."
evaluate "$(in_frame "[...document.querySelectorAll('#pieces > *')].map((piece) => piece.className.baseVal + piece.innerHTML).join()")"
as_played=$value
use 'nav [data-view=draw]'
expect "[...document.querySelectorAll('#start .piece')].map((piece) => piece.className.baseVal + piece.innerHTML).join()" "$as_played"

echo "A fault points at its piece, survives a reload, and is what Play shows."
take_tool wall
draw_pieces mouse 2,3
reload
await_app
use 'nav [data-view=play]'
expect_fault 'The goal of a is on a wall. Move it, or use Erase on the wall.'
expect "app.view + [...document.querySelectorAll('.at-fault')].map((piece) => piece.textContent).join('')" drawaa
take_tool erase
draw_pieces mouse 2,3
take_tool gate
draw_pieces mouse 2,0
expect_fault 'Piece b lies on a gate. Give it a goal, or move it off.'
run_command undo
expect_text '#message' ''

echo "An edge and one locked piece come back as they were drawn."
begin_with other
draw_pieces mouse 0,0-0,1
use 'nav [data-view=play]'
expect_fault 'There is no goal yet. Tap a piece, and then its place in the goal.'
draw_pieces mouse 0,0
fill '[name=ending]' "'bottom'"
fill '[name=axes]' "'h'"
reload
await_app
draw_pieces mouse 0,0
expect "['ending', 'axes'].map((name) => app.editor.fields[name].value) + ' ' + app.rules.fields.lengthwise.checked" 'bottom,h false'

echo "The goal goes to the likely piece and the likely place, and otherwise the editor asks."
begin_with other
fill '[name=width]' 4
draw_pieces mouse 0,1-1,2 0,0-1,0 0,3-1,3 2,1-2,2 3,1 3,2
for stroke in 3,1 3,2 4,1 4,2 '3,1 4,2' '4,2 3,1'; do
  drag_in mouse goal $stroke
  expect 'gridLines(app.drawing, "goal").join()' ____,____,____,_aa_,_aa_
  run_command undo
done
run_command redo
drag_in mouse goal 0,0
expect_text '#tip' 'Which piece ends there? Tap it in the start, and then its place here.'
draw_pieces mouse 3,2
drag_in mouse goal 0,0
expect 'gridLines(app.drawing, "goal").join()' f___,____,____,_aa_,_aa_

echo "A second finger takes back what the first has drawn."
evaluate "(app.editor.begin('start', [4, 0]), $(element '#start').dispatchEvent(new PointerEvent('pointerdown')), app.editor.end())"
expect 'app.drawing.pieces.length' 6

echo "The goal of numbers follows the size."
begin_with numbers
draw_pieces mouse 0,0 0,1 1,1
fill '[name=width]' 2
fill '[name=height]' 2
expect_written '2 2 | 12 _3 | 12 3_'

echo "The keys draw too."
begin_with other
evaluate "$(element '#start').focus()"
press ArrowRight Shift
for key in ArrowDown ' ' w ArrowDown ' ' ArrowDown ' ' Delete p ArrowUp ArrowUp ArrowUp ' '; do press "$key"; done
evaluate "$(element '#goal').focus()"
for key in ArrowDown ArrowDown ArrowDown ArrowDown ' '; do press "$key"; done
expect_written '5 5 | aa___ _b___ _#___ _____ _____ | _____ _____ _#___ _____ aa___ | metric: path'

echo "On the narrowest phone, no tip or fault is cut off or moves the trays."
set_window 320 568
expect "(() => {
  const heights = (element, texts) => texts.map((text) => ((element.textContent = text), element.scrollHeight));
  const faults = faultsInDrawing.map(([, words]) => words);
  return new Set(heights(byId('tip'), Object.values(toolTips))).size + ' ' + new Set(heights(byId('message'), faults)).size;
})() + ' ' + (byId('draw').scrollWidth <= 320)" '1 1 true'
expect "$(element '[name=width]').getBoundingClientRect().right <= $(element '#history button').getBoundingClientRect().left" true
set_window 1100 720

echo "Every drawing comes back from its text, the reader agrees, and no fault names a line or an option."
expect "(async () => {
  const axesOf = ({ axes, cells }, { lengthwise }) => [...axes].filter((axis) => !lengthwise || cells.length == 1 ||
    !cells.every((cell) => cell[axis == 'h' ? 1 : 0] == cells[0][axis == 'h' ? 1 : 0])).join('');
  const essence = (drawing) => JSON.stringify([drawing.ground, drawing.metric,
    drawing.pieces.map((piece) => [piece.cells, piece.name, axesOf(piece, drawing)]).sort(),
    drawing.pieces.flatMap((piece) => cellsOn('goal', piece).map((cell) => (drawing.interchangeable ? '' : piece.name) + cell)).sort()]);
  const read = async (source) => drawingReadAs(source, await app.solver.show(source, []));
  const drawings = (await Promise.all([...app.chooser.bundled.values()].map(read))).filter((one) => one?.height <= 30);
  if (drawings.length < 20) return 'too few bundled puzzles can be drawn';

  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const oneOf = (...list) => list[below(list.length)];
  for (let count = 0; count < 600; ++count) {
    let drawing = new Drawing(1 + below(6), 1 + below(6));
    const cell = () => [below(drawing.height), below(drawing.width)];
    for (let strokes = below(25); strokes > 0; --strokes) {
      const stroke = { side: oneOf('start', 'start', 'goal'), from: cell(),
        tool: oneOf('piece', 'piece', 'piece', 'piece', 'piece', 'number', 'shape', 'wall', 'gate', 'erase') };
      const next = drawing.copy();
      const to = ['piece', 'shape'].includes(stroke.tool) && below(2) ? cell() : stroke.from;
      if (!applyStroke(next, stroke, to, oneOf(...next.pieces)?.cells[0])) drawing = next;
    }
    for (const piece of drawing.pieces) piece.axes = oneOf('hv', 'hv', 'hv', 'h', 'v', '');
    if (count % 4 == 0 && drawing.pieces.length > 0) drawing.pieces[0].places = [oneOf('top', 'bottom', 'left', 'right')];
    drawings.push(drawing.copy({ lengthwise: below(4) == 0, interchangeable: below(6) == 0, metric: count % 20 ? 'path' : 'push' }));
  }
  const faults = new Set();
  for (const drawing of drawings) {
    const text = textOf(drawing);
    const back = drawingWrittenAs(new Source({ text }));
    if (!back || essence(back) != essence(drawing)) return 'lost: ' + text;
    const fault = app.editor.sketch.show(drawing);
    if (byId('start').querySelectorAll('.piece').length != drawing.pieces.length) return 'not shown: ' + text;
    if (/drawing:|line| -/.test(fault?.words)) return fault.words + text;
    faults.add(fault?.words.replace(fault.piece ? new RegExp(' ' + fault.piece + '[ ,.]') : /^/, ''));
    if (fault?.isError || drawing.pieces.some((piece) => typeof piece.places[0] == 'string')) continue;
    const { ascii } = app.editor.sketch.engine.show({ names: ['copy'], texts: [text], options: ['-show'] }, () => {});
    if (essence(drawingFrom(ascii)) != essence(drawing)) return 'misread: ' + text;
  }
  return faults.size >= 10 ? 'all alike' : 'too few faults: ' + [...faults];
})()" 'all alike'
