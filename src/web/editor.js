// Drawing a puzzle. A stroke goes from one cell to another, by a pointer or by Shift and the arrows,
// and the tool says what it does. As its end moves, it is applied anew to the drawing from before it.

const arrowKeys = { ArrowUp: [-1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, 0] };

const toolTips = {
  piece: "Drag across the start to draw a piece, or from a piece to enlarge it. Then tap its place in the goal.",
  move: "Drag a piece or a goal to any free place.",
  wall: "Drag to build walls.",
  gate: "Drag to lay gates, which only a piece with a goal may pass.",
  erase: "Tap a piece, a goal, a wall or a gate to remove it.",
};

const noRoom = "There is no room for it there.";

class Editor {
  // `onChange` is given each drawing that the person has made.
  constructor(onChange) {
    this.onChange = onChange;
    this.history = [new Drawing(5, 4)]; // the last is the present one
    this.undone = [];
    this.selected = null; // an index into the pieces
    this.cursor = [0, 0];
    this.stroke = null; // {side, from, drawing} while one is under way
    this.sketches = [new Sketch("start"), new Sketch("goal")];
    this.fields = byId("draw").elements;
    for (let side = 1; side <= Drawing.longestSide; ++side) {
      for (const field of [this.fields.height, this.fields.width]) field.add(new Option(side));
    }
    for (const sketch of this.sketches) this.connect(sketch);
    byId("draw").addEventListener("change", ({ target }) => this.applyField(target));
    byId("undo").addEventListener("click", () => this.undo());
    byId("redo").addEventListener("click", () => this.redo());
    byId("clear").addEventListener("click", () => this.clear());
    addEventListener("keydown", (event) => byId("draw").hidden || this.obeyAnywhere(event));
    this.show();
  }

  get drawing() {
    return this.stroke?.drawing ?? this.history.at(-1);
  }

  // The history

  // Takes up a puzzle from elsewhere. Undo leads back to what was being drawn.
  open(drawing) {
    this.selected = null;
    this.record(drawing);
    this.show();
  }

  // Returns whether it differs from the last.
  record(drawing) {
    if (JSON.stringify(drawing) === JSON.stringify(this.history.at(-1))) return false;
    this.history.push(drawing);
    this.undone = [];
    return true;
  }

  commit(drawing) {
    if (this.record(drawing)) this.onChange(drawing);
    this.show();
  }

  undo() {
    if (this.history.length > 1) this.shift(this.history, this.undone);
  }

  redo() {
    if (this.undone.length > 0) this.shift(this.undone, this.history);
  }

  shift(from, to) {
    this.stroke = this.selected = null;
    to.push(from.pop());
    this.onChange(this.drawing);
    this.show();
  }

  clear() {
    this.selected = null;
    this.fields.tool.value = "piece";
    this.commit(new Drawing(this.drawing.height, this.drawing.width));
  }

  applyField({ name, value, checked }) {
    const drawing = this.drawing.copy();
    const piece = drawing.pieces[this.selected];
    if (name === "height" || name === "width") {
      drawing.resize(Number(this.fields.height.value), Number(this.fields.width.value));
      this.selected = null;
    } else if (name === "axes") {
      drawing.setAxes(piece, value);
    } else if (name === "ending") {
      piece.places = value === "place" ? [piece.cells[0]] : [];
      piece.edge = value === "place" || value === "" ? null : value;
    } else if (name !== "tool") {
      drawing[name] = name === "metric" ? value : checked;
    }
    this.commit(drawing);
  }

  // Strokes

  begin(side, from, tool = this.fields.tool.value) {
    const { pieces } = this.drawing;
    const piece = this.drawing.pieceAt(side, from);
    if (piece) this.selected = pieces.indexOf(piece);
    this.stroke = { side, from, tool, drawing: this.drawing };
    this.extendTo(from);
  }

  // A stroke that would be refused stays as it last was.
  extendTo(to) {
    const drawing = this.history.at(-1).copy();
    const refusal = this.apply(drawing, this.stroke, to);
    if (!refusal) this.stroke.drawing = drawing;
    this.cursor = to;
    this.show(refusal);
  }

  end() {
    if (!this.stroke) return;
    const { drawing } = this.stroke;
    const tip = byId("tip").textContent;
    this.stroke = null;
    this.commit(drawing);
    byId("tip").textContent = tip;
  }

  // Returns why not, if it cannot be done.
  apply(drawing, { side, from, tool }, to) {
    const cells = cellsBetween(from, to);
    const touched = drawing.pieceAt(side, from);
    if (tool === "wall" || tool === "gate") return drawing.cover(cells, tool);
    if (tool === "erase") {
      this.selected = null;
      return drawing.erase(side, cells);
    }
    if (side === "goal") return this.placeGoal(drawing, touched, from, to);
    if (tool === "move") {
      if (!touched) return toolTips.move;
      return drawing.place(side, touched, plus(touched.cells[0], minus(to, from))) ? null : noRoom;
    }
    if (touched) return drawing.extend(touched, cells) ? null : noRoom;
    if (!drawing.addPiece(cells)) return noRoom;
    this.selected = drawing.pieces.length - 1;
  }

  // A goal that is touched follows the stroke. Otherwise the selected piece gets a goal that covers
  // the stroke's end.
  placeGoal(drawing, touched, from, to) {
    const piece = touched ?? drawing.pieces[this.selected];
    if (!piece) return "First tap the piece in the start.";
    if (touched && String(from) === String(to)) return null;
    const held = piece.places.find((place) => includes(cellsAt(piece, place), from));
    const anchors = touched
      ? [plus(held, minus(to, from))]
      : piece.cells.map((cell) => minus(to, minus(cell, piece.cells[0])));
    return anchors.some((anchor) => drawing.place("goal", piece, anchor)) ? null : noRoom;
  }

  // The pointer and the keys

  connect(sketch) {
    const { svg, side } = sketch;
    const listen = (type, handle) => svg.addEventListener(type, (event) => event.isPrimary !== false && handle(event));
    listen("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.end();
      svg.setPointerCapture(event.pointerId);
      this.begin(side, sketch.cellUnder(event, this.drawing));
    });
    listen("pointermove", (event) => {
      if (!this.stroke || !svg.hasPointerCapture(event.pointerId)) return;
      const cell = sketch.cellUnder(event, this.drawing);
      if (String(cell) !== String(this.cursor)) this.extendTo(cell);
    });
    // The other tray loses the focus just after a stroke has begun in this one.
    for (const type of ["pointerup", "lostpointercapture", "blur"]) listen(type, () => this.stroke?.side === side && this.end());
    listen("keyup", (event) => event.key === "Shift" && this.end());
    listen("keydown", (event) => this.obeyInTray(side, event) && event.preventDefault());
  }

  // Returns whether the key was one of those for a tray.
  obeyInTray(side, { key, shiftKey, altKey, ctrlKey, metaKey }) {
    if (altKey || ctrlKey || metaKey) return false;
    const tool = Object.keys(toolTips).find((name) => name[0] === key.toLowerCase());
    if (key in arrowKeys) {
      const [row, column] = plus(this.cursor, arrowKeys[key]);
      const next = [clamp(row, 0, this.drawing.height - 1), clamp(column, 0, this.drawing.width - 1)];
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
      this.show();
    } else {
      return false;
    }
    return true;
  }

  obeyAnywhere(event) {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (key === "y" || (key === "z" && event.shiftKey)) this.redo();
    else if (key === "z") this.undo();
    else return;
    event.preventDefault();
  }

  // What is on the screen

  show(tip) {
    const { drawing, fields } = this;
    const piece = drawing.pieces[this.selected];
    this.cursor = [Math.min(this.cursor[0], drawing.height - 1), Math.min(this.cursor[1], drawing.width - 1)];
    for (const sketch of this.sketches) sketch.show(drawing, piece, this.cursor);
    for (const name of ["height", "width", "metric"]) fields[name].value = drawing[name];
    for (const name of ["lengthwise", "interchangeable"]) fields[name].checked = drawing[name];
    fields.axes.value = piece?.axes ?? "hv";
    fields.ending.value = piece?.edge ?? (piece?.places.length > 0 ? "place" : "");
    byId("selection").disabled = !piece;
    byId("selected").textContent = piece ? `Piece ${piece.name}` : "A piece";
    byId("tip").textContent = tip ?? toolTips[fields.tool.value];
    byId("undo").setAttribute("aria-disabled", this.history.length === 1);
    byId("redo").setAttribute("aria-disabled", this.undone.length === 0);
  }
}
