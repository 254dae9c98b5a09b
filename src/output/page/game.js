R"embedded(// Trying the puzzle: the pointer and the keys make an attempt, and the tray shows it.

const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

class Game {
  // `best` is the length of the solver's solution, or null.
  constructor(board, tray, best) {
    this.board = board;
    this.tray = tray;
    this.best = best;
    this.attempt = new Attempt(board);
    this.selected = null;
    this.grip = null; // while a pointer is down
    this.name = "trying";
    this.commands = [
      { button: "restart", keys: ["Home"], run: () => this.restart() },
      { button: "undo", keys: ["Backspace", "Control+z"], run: () => this.undo() },
      { button: "redo", keys: ["Shift+Backspace", "Control+Shift+z", "Control+y"], run: () => this.redo() },
      { button: "copy", run: () => this.copy() },
      { keys: [" "], run: () => this.selectNext(1, (piece) => board.canMove(piece)) },
      { keys: ["Shift+ "], run: () => this.selectNext(-1, (piece) => board.canMove(piece)) },
      { keys: ["Escape"], run: () => this.select(null) },
      ...directions.map((direction) => ({
        keys: [`Arrow${direction[0].toUpperCase()}${direction.slice(1)}`],
        run: () => this.push(direction),
      })),
    ];
  }

  enter() {
    for (const { index, anchor } of this.board.pieces) this.tray.place(index, anchor);
    this.select(this.selected);
  }

  leave() {
    this.grip = null;
  }

  redraw() {
    this.tray.camera.refit();
  }

  // The keys

  // A letter or digit selects the next piece whose name begins with it.
  type(key) {
    this.selectNext(1, (piece) => this.tray.sprites[piece.index].name.startsWith(key));
  }

  selectNext(by, isWanted) {
    const { pieces } = this.board;
    const from = this.selected?.index ?? (by > 0 ? -1 : 0);
    for (let turn = 1; turn <= pieces.length; ++turn) {
      const piece = pieces.at((from + by * turn) % pieces.length);
      if (isWanted(piece)) return this.select(piece);
    }
  }

  select(piece) {
    this.selected = piece;
    this.tray.follow((piece ?? this.board.pieces.find((one) => this.board.canMove(one)))?.index ?? null);
    this.show(piece);
  }

  // With none selected, it is for the one piece that can go that way: tiles need no more.
  push(direction) {
    const able = this.selected ? [this.selected] : this.board.pieces.filter((piece) =>
      this.board.canStep(piece, direction));
    if (able.length > 1) return this.select(able[0]);
    const [piece] = able;
    if (!piece || !this.attempt.step(piece, direction)) {
      const subject = piece ? `${this.tray.nameOf(piece.index)} cannot` : "No piece can";
      return this.describe(`${subject} go ${direction}.`);
    }
    this.show(this.selected, piece);
    this.tray.follow(piece.index);
  }

  undo() {
    const move = this.attempt.undo();
    if (!move) return;
    const route = move.map((step) => moved(step.from, step.direction)).reverse();
    this.showMove(move[0].piece, route, "went back to");
  }

  redo() {
    const move = this.attempt.redo();
    if (move) this.showMove(move[0].piece, move.map((step) => step.from), "went to");
  }

  restart() {
    while (this.attempt.undo());
    this.selected = null;
    this.enter();
  }

  // The pointer: it drags a piece, or else the close-up. A tap on the floor calls the selected piece.

  press(event) {
    const [row, column] = this.tray.camera.cellUnder(event);
    const cell = [Math.floor(row), Math.floor(column)];
    const piece = this.board.pieceAt(cell);
    this.grip = { cell, first: event, latest: event, since: this.attempt.steps.length };
    if (!piece) return;
    this.selected = piece;
    if (this.board.canMove(piece)) this.grip.hold = [row - piece.anchor[0], column - piece.anchor[1]];
    this.show(piece);
  }

  drag(event) {
    const { hold, latest, since } = this.grip;
    this.grip.latest = event;
    if (!hold) return this.tray.camera.pan(latest.clientX - event.clientX, latest.clientY - event.clientY);
    const piece = this.selected;
    const target = this.tray.camera.cellUnder(event).map((at, axis) => at - hold[axis]);
    this.attempt.pull(piece, target, since);
    const [direction, distance] = this.attempt.waysTowards(piece, target)[0] ?? ["up", 0];
    this.show(piece);
    this.tray.place(piece.index, moved(piece.anchor, direction, distance));
    this.tray.mark(piece.index);
  }

  release(event) {
    const { cell, first, since } = this.grip;
    const isTap = event?.type === "pointerup" &&
      Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < 8;
    this.grip = null;
    const piece = this.selected;
    if (piece && isTap && !this.board.pieceAt(cell) && this.attempt.steps.length === since)
      this.call(piece, cell);
    this.show(piece);
    if (this.attempt.steps.length === since || !event) return;
    const [row, column] = this.tray.camera.cellUnder(event);
    this.tray.camera.follow([column * unit, row * unit]);
  }

  // Until its nearest cell lies on this one, or not at all.
  call(piece, [row, column]) {
    let gap = [Infinity, Infinity];
    for (const own of this.board.cellsOf(piece)) {
      if (Math.hypot(row - own[0], column - own[1]) < Math.hypot(...gap)) gap = [row - own[0], column - own[1]];
    }
    const target = piece.anchor.map((at, axis) => at + gap[axis]);
    const { steps: { length }, undone } = this.attempt;
    this.attempt.pull(piece, target, length);
    if (String(piece.anchor) === String(target)) return;
    this.attempt.cutTo(length);
    this.attempt.undone = undone;
  }

  // What is on the screen

  show(marked, changed = marked, verb = "is at") {
    this.tray.mark(null);
    if (!changed) return this.describe("Drag a piece to move it.");
    const [row, column] = changed.anchor;
    this.tray.place(changed.index, changed.anchor);
    this.tray.mark(marked?.index ?? null);
    this.describe(`${this.tray.nameOf(changed.index)} ${verb} row ${row}, column ${column}.`);
  }

  showMove(piece, route, verb) {
    if (this.selected) this.selected = piece;
    this.show(piece, piece, verb);
    this.tray.mark(piece.index, [...route, piece.anchor]);
    this.tray.follow(piece.index);
  }

  describe(news) {
    const { count, undone } = this.attempt;
    const isSolved = this.board.isSolved();
    let score = `${isSolved ? "Solved in " : ""}${counted(count, "move")}`;
    if (this.best !== null)
      score += `; the ${this.board.puzzle.isFewest ? "fewest is" : "solver took"} ${this.best}`;
    byId("news").textContent = news;
    byId("score").textContent = `${score}.`;
    byId("score").classList.toggle("solved", isSolved);
    for (const id of ["restart", "undo"]) byId(id).setAttribute("aria-disabled", count === 0);
    byId("redo").setAttribute("aria-disabled", undone.length === 0);
  }

  // The text is shown as well, since a browser may refuse the clipboard.
  async copy() {
    const { name, command } = this.board.puzzle.file;
    const text = this.board.asFile(this.tray.sprites.map((sprite) => sprite.name));
    byId("file").value = text;
    byId("file-name").textContent = byId("save").download = name;
    byId("command").textContent = command;
    URL.revokeObjectURL(byId("save").href);
    byId("save").href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    byId("copied").textContent = "Copy this text";
    byId("export").showModal();
    byId("file").select();
    try {
      await navigator.clipboard.writeText(text);
      byId("copied").textContent = "Copied";
    } catch {
      // It is selected, for the person to copy.
    }
  }

  save() {
    return this.attempt.steps.map(({ piece, direction }) => [piece.index, direction]);
  }

  restore(steps) {
    for (const [index, direction] of steps) this.attempt.step(this.board.pieces[index], direction);
  }
}
)embedded"
