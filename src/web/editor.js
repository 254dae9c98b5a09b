// Drawing a puzzle. A stroke goes from one cell to another, by a pointer or by Shift and the arrows,
// and the tool says what it does. As its end moves, it is applied anew to the drawing from before it.
// Only a finished stroke changes the puzzle's text.

/** @typedef {{side: Side, from: Cell, tool: keyof toolTips}} Stroke */

const arrowKeys = { ArrowUp: [-1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, 0] };

const toolTips = {
  piece: "Drag across the floor of the start to draw a piece. Drag a piece to move it.",
  number: "All tiles are there. To correct one, use Erase and lay it again.",
  shape: "Drag from a piece to give it more cells, as for an L.",
  wall: "Drag to build walls.",
  gate: "Drag to lay gates, which only a piece with a goal may pass.",
  erase: "Tap a piece, a goal, a wall or a gate to remove it.",
};

/**
 * @param {Drawing} drawing which is changed
 * @param {Stroke} stroke
 * @param {Cell} to
 * @param {Cell | null} selected a cell of the selected piece
 * @returns {string | undefined} why it cannot be done
 */
function applyStroke(drawing, { side, from, tool }, to, selected) {
  const unless = (isDone) => (isDone ? undefined : "There is no room for it there.");
  const cells = cellsBetween(from, to);
  const touched = drawing.pieceAt(side, from);
  if (tool === "wall" || tool === "gate") return drawing.cover(cells, tool);
  if (tool === "erase") return drawing.erase(side, cells);
  if (tool === "shape" && side === "start") return touched ? unless(drawing.extend(touched, cells)) : toolTips.shape;
  if (touched) {
    const [anchor] = cellsOn(side, touched);
    return unless(cells.length === 1 || drawing.place(side, touched, plus(anchor, minus(to, from))));
  }
  if (side === "start" && tool === "number") return drawing.nextNumber ? unless(drawing.addTile(to)) : toolTips.number;
  if (side === "start") return unless(drawing.addPiece(cells));
  const piece = selected ? drawing.pieceAt("start", selected) : drawing.likelyOwnerOf(cells);
  if (!piece) return "Which piece ends there? Tap it in the start, and then its place here.";
  return unless(drawing.placeGoalOver(piece, cells));
}

class Editor {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.drawing = null; // that of the puzzle's text
    this.sketch = null; // once the solver has started
    this.selected = null; // a cell of the piece that was tapped last
    this.committed = ""; // the text that the editor knows of
    this.refusal = null; // why the latest stroke could not be made
    this.cursor = [0, 0];
    this.stroke = null; // while one is under way, with the `result` so far
    this.fields = byId("draw").elements;
    for (let side = 1; side <= Drawing.longestSide; ++side) {
      for (const field of [this.fields.height, this.fields.width]) field.add(new Option(side));
    }
    for (const side of ["start", "goal"]) this.connect(side);
    byId("editor").addEventListener("change", ({ target }) => this.applyField(target));
    for (const button of byId("sorts").querySelectorAll("button")) {
      button.addEventListener("click", () => {
        const sort = button.value;
        this.fields.tool.value = sort === "numbers" ? "number" : "piece";
        app.change(new Source({ name: `my_${sort.replace("other", "puzzle")}.txt`, text: textOf(Drawing.beginning(sort)) }));
      });
    }
  }

  /**
   * The selection and the tool stay if this is the editor's own change coming back.
   * @param {Drawing} drawing
   * @param {{run: Call}} engine
   * @returns {Fault | null}
   */
  open(drawing, engine) {
    if (textOf(drawing) !== this.committed) {
      this.selected = this.refusal = null;
      if (drawing.pieces.length > 0) this.fields.tool.value = drawing.isNumbered ? "number" : "piece";
    }
    this.committed = textOf(drawing);
    this.sketch ??= new Sketch(engine);
    this.drawing = drawing;
    this.stroke = null;
    return this.show();
  }

  /** @param {Drawing} drawing */
  commit(drawing) {
    this.committed = textOf(drawing);
    this.app.redraw(drawing);
  }

  /** @param {HTMLInputElement|HTMLSelectElement} field */
  applyField({ name, value }) {
    const drawing = this.drawing.copy();
    const piece = this.selected && drawing.pieceAt("start", this.selected);
    this.refusal = null;
    if (name === "height" || name === "width") {
      drawing.resize(Number(this.fields.height.value), Number(this.fields.width.value));
      this.selected = null;
    } else if (name === "axes") {
      drawing.setAxes(piece, value);
    } else if (name === "ending" && value === "place") {
      if (!drawing.place("goal", piece, piece.cells[0])) this.refusal = `Tap the place of piece ${piece.name} in the goal.`;
    } else if (name === "ending") {
      piece.places = value ? [value] : [];
    }
    this.commit(drawing);
  }

  // Strokes

  /** @param {Side} side @param {Cell} from @param {Stroke["tool"]} tool */
  begin(side, from, tool = this.fields.tool.value) {
    this.stroke = { side, from, tool, result: this.drawing };
    if (side === "start" || tool === "erase") this.selected = null;
    this.extendTo(from);
  }

  /**
   * A stroke that would be refused stays as it last was, except that a guess at a goal is withdrawn.
   * @param {Cell} to
   */
  extendTo(to) {
    const { stroke } = this;
    const drawing = this.drawing.copy();
    this.refusal = applyStroke(drawing, stroke, to, this.selected);
    if (!this.refusal) stroke.result = drawing;
    else if (stroke.side === "goal" && !this.drawing.pieceAt("goal", stroke.from)) stroke.result = this.drawing;
    this.cursor = to;
    this.show();
  }

  // A tap on a piece selects it. Drawing one does not, or the last piece drawn would get the goal.
  end() {
    if (!this.stroke) return;
    const { side, from, tool, result } = this.stroke;
    const touched = this.drawing.pieceAt(side, from);
    if (touched && tool !== "erase" && String(from) === String(this.cursor)) this.selected = touched.cells[0];
    this.stroke = null;
    this.commit(result);
  }

  cancel() {
    if (!this.stroke) return;
    this.stroke = this.refusal = null;
    this.show();
  }

  // The pointer and the keys

  /** @param {Cell} cell @returns {Cell} the nearest in the tray */
  inside([row, column]) {
    return [clamp(row, 0, this.drawing.height - 1), clamp(column, 0, this.drawing.width - 1)];
  }

  /** A second finger means a pinch, and so takes back what the first has drawn. @param {Side} side */
  connect(side) {
    const svg = byId(side);
    const listen = (type, handle) => svg.addEventListener(type, handle);
    const cellUnder = (event) => this.inside(this.sketch.cellUnder(side, event));
    listen("pointerdown", (event) => {
      if (!event.isPrimary) return this.cancel();
      if (event.button !== 0) return;
      this.end();
      svg.setPointerCapture(event.pointerId);
      this.begin(side, cellUnder(event));
    });
    listen("pointermove", (event) => {
      if (!this.stroke || !svg.hasPointerCapture(event.pointerId)) return;
      if (String(cellUnder(event)) !== String(this.cursor)) this.extendTo(cellUnder(event));
    });
    listen("pointercancel", () => this.cancel());
    // The other tray loses the focus just after a stroke has begun in this one.
    for (const type of ["pointerup", "lostpointercapture", "blur"]) listen(type, () => this.stroke?.side === side && this.end());
    listen("keyup", (event) => event.key === "Shift" && this.end());
    listen("keydown", (event) => this.obeyInTray(side, event) && event.preventDefault());
  }

  /** Returns whether the key was one of those for a tray. @param {Side} side @param {KeyboardEvent} event */
  obeyInTray(side, { key, shiftKey, altKey, ctrlKey, metaKey }) {
    if (altKey || ctrlKey || metaKey) return false;
    const tool = Object.keys(toolTips).find((name) => name[0] === key.toLowerCase());
    if (key in arrowKeys) {
      const next = this.inside(plus(this.cursor, arrowKeys[key]));
      if (shiftKey) {
        if (!this.stroke) this.begin(side, this.cursor);
        this.extendTo(next);
      } else {
        this.end();
        this.cursor = next;
        const content = this.drawing.pieceAt(side, next)?.name ?? this.drawing.groundAt(next);
        this.show(`Row ${next[0]}, column ${next[1]}: ${content}.`);
      }
    } else if ([" ", "Enter", "Delete", "Backspace"].includes(key)) {
      this.end();
      this.begin(side, this.cursor, key === " " || key === "Enter" ? undefined : "erase");
      this.end();
    } else if (tool) {
      this.fields.tool.value = tool;
      this.applyField(this.fields.tool);
    } else {
      return false;
    }
    return true;
  }

  // What is on the screen

  /** @param {Piece | null} piece the selected one */
  tipFor(piece) {
    const tool = this.fields.tool.value;
    if (piece && tool === "piece") return `Tap the goal where piece ${piece.name} must end, or set its rules below.`;
    const number = tool === "number" && this.drawing.nextNumber;
    return number ? `Tap where tile ${number} lies in the start.` : toolTips[tool];
  }

  /** @param {string} [tip] @returns {Fault | null} */
  show(tip = this.refusal) {
    const { fields, sketch } = this;
    const drawing = this.stroke?.result ?? this.drawing;
    const piece = this.selected && drawing.pieceAt("start", this.selected);
    const fault = sketch.show(drawing);
    if (piece) sketch.mark(piece, "selected");
    for (const one of drawing.pieces) if (one.name === fault?.piece) sketch.mark(one, "at-fault");
    this.cursor = this.inside(this.cursor);
    sketch.showCursor(this.cursor);
    for (const name of ["height", "width"]) fields[name].value = drawing[name];
    const [place = "", another] = piece?.places ?? [];
    fields.axes.value = piece?.axes ?? "hv";
    fields.ending.value = another ? "several" : Array.isArray(place) ? "place" : place;
    byId("selection").disabled = !piece;
    byId("selected").textContent = piece ? `Piece ${piece.name}` : "A piece";
    byId("tip").textContent = tip ?? this.tipFor(piece);
    return fault;
  }
}
