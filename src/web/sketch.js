// Shows a drawing, and what is wrong with it. The solver does both: the two trays are cut from the
// page that Play would show, and the faults are its reader's, said in the terms of the editor.

/** @typedef {{words: string, piece?: string, isError: boolean}} Fault with the name of the piece to blame */

// What the reader says, with the piece's name as the first group, and what Draw says instead.
const faultsInDrawing = [
  [/(?:goal piece '|'goal: )(\w+).* (?:lies on the|puts the piece on a) wall/, "The goal of $1 is on a wall. Move it, or use Erase on the wall."],
  [/'goal: (\w+).* cannot be met/, "Walls keep $1 from that edge. Use Erase on them, or choose another ending."],
  [/'goal: (\w+).* but tiles of one name/, "Tiles called $1 are alike, so their goals must be drawn. Choose “ends as drawn”."],
  [/'goal: (\w+).* but pieces of one shape/, "Choose “ends as drawn” for $1, or untick “Any piece of its shape” under Options."],
  [/'goal: (\w+).* overlaps the goal/, "Another goal is in the way of $1. Move that, or choose another ending."],
  [/piece '(\w+)' starts on the gate/, "Piece $1 lies on a gate. Give it a goal, or move it off."],
  [/piece '(\w+)' moves by other rules/, "Let $1 move like the others of its shape, or untick “Any piece of its shape” under Options."],
  [/()'metric: push' is only for/, "Only single tiles with one gap are pushed. Choose another count under “One move is”."],
  [/piece '(\w+)' can never move/, "Piece $1 can never move, even if it is alone."],
  [/()this looks like Rush Hour/, "If these are cars, tick “Long pieces move only lengthwise” under Options."],
  [/()the tray is full/, "The tray is full, so nothing can move."],
];

/**
 * @param {Drawing} drawing
 * @param {Reply} reply the solver's to -show
 * @returns {Fault | null} its error, or else the first thing that may be a mistake
 */
function faultOf(drawing, { status, messages }) {
  const isError = status !== exitCodes.yes;
  if (!isError && !drawing.hasGoal) {
    const advice = drawing.pieces.length > 0 ? "Tap a piece, and then its place in the goal." : "First draw the pieces.";
    return { words: `There is no goal yet. ${advice}`, isError: true };
  }
  for (const [pattern, words] of faultsInDrawing) {
    const piece = messages.match(pattern)?.[1];
    if (piece !== undefined) return { words: words.replace("$1", piece), piece, isError };
  }
  return isError ? { words: notesIn(messages).at(-1), isError } : null;
}

class Sketch {
  /** @param {{run: Call}} engine on this thread, so that the trays keep up with a finger */
  constructor(engine) {
    this.engine = engine;
  }

  /** @param {Drawing} drawing @returns {Reply} */
  ask(drawing) {
    return this.engine.run({ names: ["drawing"], texts: [textOf(drawing)], options: ["-show", "-output", "html"] }, () => {});
  }

  /**
   * A drawing that is no puzzle is shown as two that are: the pieces on bare floor, over the bare tray.
   * @param {Drawing} drawing
   * @returns {Fault | null}
   */
  show(drawing) {
    const pageOf = ({ output }) => new DOMParser().parseFromString(output, "text/html");
    const reply = this.ask(drawing);
    let page = pageOf(reply);
    if (reply.status !== exitCodes.yes) {
      const { height, width, ground, lengthwise } = drawing;
      const pieces = drawing.pieces.map((piece) => ({ ...piece, places: cellsOn("goal", piece).slice(0, 1) }));
      const part = (own) => pageOf(this.ask(new Drawing(height, width).copy(own)));
      page = part({ pieces, lengthwise });
      page.getElementById("board").replaceWith(part({ ground }).getElementById("board"));
    }
    byId("definitions").replaceChildren(...page.getElementById("definitions").children);
    const viewBox = page.getElementById("tray").getAttribute("viewBox");
    const [, , width, height] = viewBox.split(" ");
    this.unit = Number(page.getElementById("tray").dataset.cellUnits);
    byId("sides").style.setProperty("--proportion", width / height);
    for (const [side, selector] of [["start", "#pieces > *"], ["goal", "#goal .piece"]]) {
      byId(side).setAttribute("viewBox", viewBox);
      byId(side).querySelector("g").replaceChildren(...page.querySelectorAll(selector));
    }
    return faultOf(drawing, reply);
  }

  /** @param {Piece} piece @param {"selected" | "at-fault"} style */
  mark(piece, style) {
    for (const side of ["start", "goal"]) {
      const anchor = cellsOn(side, piece)[0];
      if (anchor) byId(side).querySelector(`.piece[transform="${this.translation(anchor)}"]`)?.classList.add(style);
    }
  }

  /** @param {Cell} cell */
  showCursor(cell) {
    for (const cursor of document.querySelectorAll(".cursor")) {
      cursor.setAttribute("d", `M0 0H${this.unit}V${this.unit}H0z`);
      cursor.setAttribute("transform", this.translation(cell));
    }
  }

  /** @param {Cell} cell */
  translation([row, column]) {
    return `translate(${column * this.unit} ${row * this.unit})`;
  }

  /** @param {Side} side @param {PointerEvent} event @returns {Cell} which may lie outside the tray */
  cellUnder(side, { clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(byId(side).getScreenCTM().inverse());
    return [Math.floor(y / this.unit), Math.floor(x / this.unit)];
  }
}
