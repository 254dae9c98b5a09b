// A puzzle in a form that is easy to change. It need not be valid: it becomes a text (drawing_text.js),
// and it is left to the solver's reader to judge that. Nothing here draws.

/**
 * @typedef {number[]} Cell a row and a column
 * @typedef {"top" | "bottom" | "left" | "right"} Edge
 * @typedef {"start" | "goal"} Side
 * @typedef {"floor" | "wall" | "gate"} Ground
 * @typedef {"step" | "slide" | "path" | "push"} Metric
 * @typedef {object} Piece
 * @property {string} name which only tiles share
 * @property {Cell[]} cells in reading order, so that the first is its anchor
 * @property {string} axes some of "hv"
 * @property {(Cell | Edge)[]} places its goal: any of these anchors or edges will do
 */

/** @type {(a: Cell, b: Cell) => Cell} */
const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @type {(a: Cell, b: Cell) => Cell} */
const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @type {(cells: Cell[], cell: Cell) => boolean} */
const includes = (cells, [row, column]) => cells.some((cell) => cell[0] === row && cell[1] === column);
/** @type {(a: Cell, b: Cell) => number} */
const compareCells = (a, b) => a[0] - b[0] || a[1] - b[1];
/** @type {<T>(height: number, width: number, at: (cell: Cell) => T) => T[][]} */
const gridOf = (height, width, at) =>
  Array.from({ length: height }, (_, row) => Array.from({ length: width }, (_, column) => at([row, column])));

/** The cells of the rectangle with these two corners. @param {Cell} a @param {Cell} b */
function cellsBetween(a, b) {
  const corner = [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
  return gridOf(Math.abs(a[0] - b[0]) + 1, Math.abs(a[1] - b[1]) + 1, (cell) => plus(corner, cell)).flat();
}

/** The cells of a piece if its anchor lay here. @type {(piece: Piece, anchor: Cell) => Cell[]} */
const cellsAt = ({ cells }, anchor) => cells.map((cell) => plus(minus(cell, cells[0]), anchor));

/**
 * A goal that is an edge, or a choice of places, has no cells of its own.
 * @param {Side} side
 * @param {Piece} piece
 * @returns {Cell[]}
 */
function cellsOn(side, piece) {
  if (side === "start") return piece.cells;
  return piece.places.length === 1 && Array.isArray(piece.places[0]) ? cellsAt(piece, piece.places[0]) : [];
}

class Drawing {
  static longestSide = 30; // for the editor

  /** @param {number} height @param {number} width */
  constructor(height, width) {
    /** @type {Ground[][]} */
    this.ground = gridOf(height, width, () => "floor");
    /** @type {Piece[]} */
    this.pieces = [];
    /** @type {Metric} */
    this.metric = "step";
    this.lengthwise = false;
    this.interchangeable = false;
    /** @type {string[]} the lines of the title, and the comments */
    this.remarks = [];
  }

  /** @param {"klotski" | "rush_hour" | "numbers" | "other"} sort @returns {Drawing} what all such puzzles share */
  static beginning(sort) {
    const onePiece = (name, from, to, place) => [{ name, cells: cellsBetween(from, to), axes: "hv", places: [place] }];
    const { size, ...rest } = {
      klotski: { size: [5, 4], metric: "path", pieces: onePiece("X", [0, 1], [1, 2], [3, 1]) },
      rush_hour: { size: [6, 6], metric: "slide", lengthwise: true, pieces: onePiece("X", [2, 0], [2, 1], "right") },
      numbers: { size: [4, 4] },
      other: { size: [5, 5], metric: "path" },
    }[sort];
    return Object.assign(new Drawing(...size), rest);
  }

  /** @param {Partial<Drawing>} changes */
  copy(changes = {}) {
    return Object.assign(new Drawing(0, 0), structuredClone({ ...this, ...changes }));
  }

  get height() {
    return this.ground.length;
  }

  get width() {
    return this.ground[0].length;
  }

  get hasGoal() {
    return this.pieces.some((piece) => piece.places.length > 0);
  }

  get isNumbered() {
    return this.pieces.length > 0 && this.pieces.every(({ name, cells }) => cells.length === 1 && /^[1-9]\d*$/.test(name));
  }

  get hasTilesAndOneGap() {
    const room = this.ground.flat().filter((ground) => ground !== "wall").length;
    return this.pieces.length === room - 1 && this.pieces.every(({ cells }) => cells.length === 1);
  }

  /** @returns {Metric} how books count the moves of such a puzzle */
  get usualMetric() {
    if (this.isNumbered || this.hasTilesAndOneGap) return "step";
    return this.lengthwise ? "slide" : "path";
  }

  /** Outside the tray it is "wall". @param {Cell} cell */
  groundAt([row, column]) {
    return this.ground[row]?.[column] ?? "wall";
  }

  /** @param {Side} side @param {Cell} cell */
  pieceAt(side, cell) {
    return this.pieces.find((piece) => includes(cellsOn(side, piece), cell));
  }

  /**
   * Whether these cells are free for the piece.
   * @param {Side} side
   * @param {Piece | null} piece
   * @param {Cell[]} cells
   */
  hasRoom(side, piece, cells) {
    const taken = new Set(this.pieces.flatMap((other) => (other === piece ? [] : cellsOn(side, other))).map(String));
    return cells.every((cell) => this.groundAt(cell) !== "wall" && !taken.has(String(cell)));
  }

  // Changes. Those that can be refused return whether they were made; if not, the drawing is spoilt.

  /**
   * Pieces and goals that no longer fit are removed. The order of numbers depends on the size.
   * @param {number} height
   * @param {number} width
   */
  resize(height, width) {
    const isInside = (cells) => cells.every(([row, column]) => row < height && column < width);
    const { isNumbered } = this;
    this.ground = gridOf(height, width, ([row, column]) => this.ground[row]?.[column] ?? "floor");
    this.pieces = this.pieces.filter(({ name, cells }) => isInside(cells) && !(isNumbered && name >= height * width));
    for (const piece of this.pieces) {
      const fits = (place) => !Array.isArray(place) || isInside(cellsAt(piece, place));
      piece.places = isNumbered ? [this.placeInOrder(piece.name)] : piece.places.filter(fits);
    }
  }

  /** No wall is built under a piece. @param {Cell[]} cells @param {Ground} ground */
  cover(cells, ground) {
    for (const cell of cells) {
      if (ground !== "wall" || !this.pieceAt("start", cell)) this.ground[cell[0]][cell[1]] = ground;
    }
  }

  /**
   * Removes the pieces or goals that these cells touch, or if there are none, the walls and gates.
   * @param {Side} side
   * @param {Cell[]} cells
   */
  erase(side, cells) {
    const touched = this.pieces.filter((piece) => cellsOn(side, piece).some((cell) => includes(cells, cell)));
    if (touched.length === 0) this.cover(cells, "floor");
    else if (side === "start") this.pieces = this.pieces.filter((piece) => !touched.includes(piece));
    else for (const piece of touched) piece.places = [];
  }

  /** @param {(index: number) => string} nameFor */
  firstUnused(nameFor) {
    const used = new Set(this.pieces.map((piece) => piece.name));
    for (let index = 0; ; ++index) if (!used.has(nameFor(index))) return nameFor(index);
  }

  get nextName() {
    const letters = "abcdefghijklmnopqrstuvwxyz";
    return this.firstUnused((index) => (letters + letters.toUpperCase())[index] ?? `p${index + 1}`);
  }

  /** @returns {string | null} null if only the gap is left */
  get nextNumber() {
    const number = this.firstUnused((index) => String(index + 1));
    return number < this.height * this.width ? number : null;
  }

  /** @param {string} number @returns {Cell} */
  placeInOrder(number) {
    return [Math.floor((number - 1) / this.width), (number - 1) % this.width];
  }

  /** @param {Cell[]} cells @param {string} name */
  addPiece(cells, name = this.nextName) {
    if (!this.hasRoom("start", null, cells)) return false;
    this.pieces.push({ name, cells, axes: "hv", places: [] });
    return true;
  }

  /** The tile with the next number, whose goal is its place in the order if that is free. @param {Cell} cell */
  addTile(cell) {
    const number = this.nextNumber;
    if (!number || !this.addPiece([cell], number)) return false;
    this.place("goal", this.pieces.at(-1), this.placeInOrder(number));
    return true;
  }

  /**
   * The cells that it had keep their goal, and the new ones need room there too.
   * @param {Piece} piece
   * @param {Cell[]} cells
   */
  extend(piece, cells) {
    const [anchor] = piece.cells;
    piece.cells = [...piece.cells, ...cells.filter((cell) => !includes(piece.cells, cell))].sort(compareCells);
    piece.places = piece.places.map((place) => (Array.isArray(place) ? plus(place, minus(piece.cells[0], anchor)) : place));
    const isTile = this.pieces.some((other) => other !== piece && other.name === piece.name);
    if (isTile && piece.cells.length > 1) piece.name = this.nextName;
    return ["start", "goal"].every((side) => this.hasRoom(side, piece, cellsOn(side, piece)));
  }

  /** @param {Side} side @param {Piece} piece @param {Cell} anchor */
  place(side, piece, anchor) {
    if (!this.hasRoom(side, piece, cellsAt(piece, anchor))) return false;
    Object.assign(piece, side === "start" ? { cells: cellsAt(piece, anchor) } : { places: [anchor] });
    return true;
  }

  /**
   * Gives the piece the goal that covers most of these cells. Of several, it takes one in line with
   * the piece, or else in the middle of a side, and then the farthest: that is where exits are.
   * @param {Piece} piece
   * @param {Cell[]} cells
   */
  placeGoalOver(piece, cells) {
    const rank = (anchor) => {
      const covered = cellsAt(piece, anchor);
      const columns = covered.map(([, column]) => column);
      const [down, right] = minus(anchor, piece.cells[0]);
      const isCentred = Math.min(...columns) + Math.max(...columns) === this.width - 1;
      const overlap = covered.filter((cell) => includes(cells, cell)).length;
      return [overlap, down === 0 || right === 0, isCentred, Math.hypot(down, right)];
    };
    const ranked = piece.cells.map((own) => plus(minus(cells[0], own), piece.cells[0])).map((anchor) => [anchor, rank(anchor)]);
    ranked.sort(([, a], [, b]) => b.map((value, at) => value - a[at]).find(Boolean) ?? 0);
    return ranked.some(([anchor]) => this.place("goal", piece, anchor));
  }

  /**
   * Guesses whose goal these cells are: the one piece without a goal that has their shape, or else
   * the largest piece if this is the first goal.
   * @param {Cell[]} cells
   * @returns {Piece | null} null if that is in doubt
   */
  likelyOwnerOf(cells) {
    const free = this.pieces.filter((piece) => piece.places.length === 0);
    const largest = Math.max(...free.map((piece) => piece.cells.length));
    const isLikely = (piece) => (cells.length > 1
      ? String(cellsAt(piece, cells[0])) === String(cells)
      : free.length === 1 || (!this.hasGoal && piece.cells.length === largest));
    const likely = free.filter(isLikely);
    return likely.length === 1 ? likely[0] : null;
  }

  /**
   * A rule of the file is for a name, so tiles of one name change together.
   * @param {Piece} piece
   * @param {string} axes
   */
  setAxes({ name }, axes) {
    for (const piece of this.pieces) if (piece.name === name) piece.axes = axes;
  }
}
