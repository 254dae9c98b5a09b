// A puzzle as it is being drawn. It becomes a file in the ASCII format, and it is left to the solver's
// reader to say whether that is a valid puzzle. A cell is [row, column]. Nothing here draws.

const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
const includes = (cells, [row, column]) => cells.some((cell) => cell[0] === row && cell[1] === column);
const inReadingOrder = (cells) => [...cells].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
const gridOf = (height, width, at) =>
  Array.from({ length: height }, (_, row) => Array.from({ length: width }, (_, column) => at([row, column])));

// The cells of the rectangle with these two corners.
function cellsBetween(a, b) {
  const corner = [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
  return gridOf(Math.abs(a[0] - b[0]) + 1, Math.abs(a[1] - b[1]) + 1, (cell) => plus(corner, cell)).flat();
}

// The cells of a piece if its anchor, the first of them, lay here.
const cellsAt = ({ cells }, anchor) => cells.map((cell) => plus(minus(cell, cells[0]), anchor));

// "h" or "v" for a piece that is one cell thick and longer than one; otherwise "hv".
function lengthwiseAxes({ cells }) {
  const [isInRow, isInColumn] = [0, 1].map((axis) => cells.every((cell) => cell[axis] === cells[0][axis]));
  return isInRow === isInColumn ? "hv" : isInRow ? "h" : "v";
}

class Drawing {
  static longestSide = 30;
  static symbols = { floor: "_", wall: "#", gate: "=" };

  // A piece is {name, cells, axes, places, edge}. Its axes are some of "hv". Its goal is an edge, or
  // else the anchors in `places`, any of which will do. Only tiles share a name.
  constructor(height, width) {
    this.ground = gridOf(height, width, () => "floor");
    this.pieces = [];
    this.metric = "step";
    this.lengthwise = false;
    this.interchangeable = false;
  }

  // From the solver's reply to -show -output json. Throws if the puzzle cannot be drawn.
  static of({ output, metric, interchangeable }) {
    const { height, width, walls, pieces, goals, gates = [], horizontal = [], vertical = [] } = JSON.parse(output).puzzle;
    if (Math.max(height, width) > Drawing.longestSide)
      throw new Error(`A side of more than ${Drawing.longestSide} cells cannot be drawn here.`);
    const drawing = Object.assign(new Drawing(height, width), { metric, interchangeable });
    drawing.cover(walls, "wall");
    drawing.cover(gates, "gate");
    drawing.pieces = pieces.map(({ name, anchor, cells }) => {
      const axes = (includes(vertical, anchor) ? "" : "h") + (includes(horizontal, anchor) ? "" : "v");
      return { name, cells, axes, places: [], edge: null };
    });
    for (const { piece: name, anchor, cells, places = [anchor] } of goals) {
      const piece = drawing.pieces.find((one) =>
        one.places.length === 0 && (name ?? one.name) === one.name && String(cellsAt(one, anchor)) === String(cells));
      if (!piece) throw new Error("The goal asks for a block that the tray lacks, so it cannot be drawn.");
      piece.places = places;
    }
    const cars = drawing.pieces.filter((piece) => lengthwiseAxes(piece) !== "hv");
    drawing.lengthwise = cars.length > 0 && cars.every((car) => car.axes === lengthwiseAxes(car));
    if (drawing.lengthwise) for (const car of cars) car.axes = "hv";
    return drawing;
  }

  copy() {
    return Object.assign(new Drawing(0, 0), structuredClone(this));
  }

  get height() {
    return this.ground.length;
  }

  get width() {
    return this.ground[0].length;
  }

  // Outside the tray it is "wall".
  groundAt([row, column]) {
    return this.ground[row]?.[column] ?? "wall";
  }

  axesOf(piece) {
    return [...piece.axes].filter((axis) => !this.lengthwise || lengthwiseAxes(piece).includes(axis)).join("");
  }

  isTile(piece) {
    return this.pieces.some((other) => other !== piece && other.name === piece.name);
  }

  // There are two sides, "start" and "goal". On the second a piece lies at its places.

  cellsOn(side, piece) {
    return side === "start" ? piece.cells : piece.places.flatMap((place) => cellsAt(piece, place));
  }

  pieceAt(side, cell) {
    return this.pieces.find((piece) => includes(this.cellsOn(side, piece), cell));
  }

  // Whether these cells are free for the piece. Goals with a choice of places may overlap others.
  hasRoom(side, piece, cells) {
    const others = this.pieces.filter((other) => other !== piece && (side === "start" || other.places.length === 1));
    const taken = new Set(others.flatMap((other) => this.cellsOn(side, other)).map(String));
    return cells.every((cell) => this.groundAt(cell) !== "wall" && !taken.has(String(cell)));
  }

  // Changes. Those that can be refused return whether they were made.

  // Pieces and goals that no longer fit are removed.
  resize(height, width) {
    const isInside = (cells) => cells.every(([row, column]) => row < height && column < width);
    this.ground = gridOf(height, width, ([row, column]) => this.ground[row]?.[column] ?? "floor");
    this.pieces = this.pieces.filter((piece) => isInside(piece.cells));
    for (const piece of this.pieces) piece.places = piece.places.filter((place) => isInside(cellsAt(piece, place)));
  }

  // No wall is built under a piece.
  cover(cells, ground) {
    for (const cell of cells) {
      if (ground !== "wall" || !this.pieceAt("start", cell)) this.ground[cell[0]][cell[1]] = ground;
    }
  }

  // Removes the pieces or goals that these cells touch, or if there are none, the walls and gates.
  erase(side, cells) {
    const touched = this.pieces.filter((piece) => this.cellsOn(side, piece).some((cell) => includes(cells, cell)));
    if (touched.length === 0) this.cover(cells, "floor");
    else if (side === "start") this.pieces = this.pieces.filter((piece) => !touched.includes(piece));
    else for (const piece of touched) piece.places = [];
  }

  unusedName() {
    const letters = "abcdefghijklmnopqrstuvwxyz";
    for (let number = 0; ; ++number) {
      const name = (letters + letters.toUpperCase())[number] ?? `p${number + 1}`;
      if (!this.pieces.some((piece) => piece.name === name)) return name;
    }
  }

  addPiece(cells) {
    if (!this.hasRoom("start", null, cells)) return false;
    this.pieces.push({ name: this.unusedName(), cells, axes: "hv", places: [], edge: null });
    return true;
  }

  // The cells that it had keep their goal.
  extend(piece, cells) {
    if (!this.hasRoom("start", piece, cells)) return false;
    const [anchor] = piece.cells;
    piece.cells = inReadingOrder([...piece.cells, ...cells.filter((cell) => !includes(piece.cells, cell))]);
    piece.places = piece.places.map((place) => plus(place, minus(piece.cells[0], anchor)));
    if (piece.cells.length > 1 && this.isTile(piece)) piece.name = this.unusedName();
    return true;
  }

  place(side, piece, anchor) {
    if (!this.hasRoom(side, piece, cellsAt(piece, anchor))) return false;
    Object.assign(piece, side === "start" ? { cells: cellsAt(piece, anchor) } : { places: [anchor], edge: null });
    return true;
  }

  // A rule of the file is for a name, so tiles of one name change together.
  setAxes({ name }, axes) {
    for (const piece of this.pieces) if (piece.name === name) piece.axes = axes;
  }

  // The file

  text() {
    const isInGrid = (piece) => piece.places.length === 1 && this.hasRoom("goal", piece, this.cellsOn("goal", piece));
    const inGrid = this.pieces.filter(isInGrid);
    const goalLines = this.pieces
      .filter((piece) => piece.edge || (piece.places.length > 0 && !inGrid.includes(piece)))
      .map(({ name, edge, places }) => `goal: ${name} ${edge ?? places.map((place) => place.join(" ")).join(" or ")}`);
    const covered = inGrid.flatMap((piece) => this.cellsOn("goal", piece));
    const hiddenGates = covered.filter((cell) => this.groundAt(cell) === "gate" && this.pieceAt("start", cell));
    const rule = (head, words) => (words.length > 0 ? [`${head}: ${words.join(" ")}`] : []);
    const namesOf = (isSuch) => [...new Set(this.pieces.filter(isSuch).map((piece) => piece.name))];
    const rules = [
      ...(this.lengthwise ? ["lengthwise"] : []),
      ...(this.interchangeable ? ["interchangeable"] : []),
      ...rule("horizontal", namesOf((piece) => !piece.axes.includes("v"))),
      ...rule("vertical", namesOf((piece) => !piece.axes.includes("h"))),
      ...rule("tiles", namesOf((piece) => this.isTile(piece))),
      ...rule("gates", hiddenGates.flat()),
      ...goalLines,
      ...rule("metric", this.metric === "step" ? [] : [this.metric]),
    ];
    const paragraphs = [[`${this.width} ${this.height}`], this.gridLines("start", this.pieces), this.gridLines("goal", inGrid), rules];
    return `${paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.join("\n")).join("\n\n")}\n`;
  }

  gridLines(side, pieces) {
    const longest = Math.max(1, ...this.pieces.map((piece) => piece.name.length));
    const grid = this.ground.map((row) => row.map((ground) => Drawing.symbols[ground]));
    for (const piece of pieces) {
      for (const [row, column] of this.cellsOn(side, piece)) grid[row][column] = piece.name;
    }
    return grid.map((row) => row.map((cell) => cell.padStart(longest)).join(longest > 1 ? " " : ""));
  }
}
