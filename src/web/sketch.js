// Shows one side of a drawing in an <svg>, in the colours of output/page/tray.css. The solver cannot
// do that, as it does for the other pictures, because a drawing need not yet be a valid puzzle.

class Sketch {
  static unit = 40; // the side of a cell
  static rim = 8;

  constructor(side) {
    this.side = side;
    this.svg = byId(side);
  }

  // The cell of the tray that is nearest to the pointer.
  cellUnder({ clientX, clientY }, { height, width }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [clamp(Math.floor(y / Sketch.unit), 0, height - 1), clamp(Math.floor(x / Sketch.unit), 0, width - 1)];
  }

  show(drawing, selected, cursor) {
    const { unit, rim } = Sketch;
    const [width, height] = [drawing.width * unit + 2 * rim, drawing.height * unit + 2 * rim];
    const cells = cellsBetween([0, 0], [drawing.height - 1, drawing.width - 1]);
    const floor = cells.filter((cell) => drawing.groundAt(cell) !== "wall");
    const gates = cells.filter((cell) => drawing.groundAt(cell) === "gate");
    const squares = (some) => some.map(([row, column]) => box(column * unit, row * unit, unit, unit)).join("");
    const bars = ([row, column]) => `M${column * unit} ${row * unit + 5}${`h${unit}m${-unit} 10`.repeat(4)}`;
    this.svg.setAttribute("viewBox", `${-rim} ${-rim} ${width} ${height}`);
    this.svg.replaceChildren();
    this.add("rect", "wall", { x: -rim, y: -rim, width, height, rx: 10 });
    this.add("path", "floor", { d: squares(floor) });
    this.add("path", "grid", { d: squares(floor) });
    this.add("path", "gate", { d: squares(gates) });
    this.add("path", "bars", { d: gates.map(bars).join("") });

    const namesOf = (pieces) => [...new Set(pieces.map((piece) => piece.name))];
    const all = namesOf(drawing.pieces);
    const strong = namesOf(drawing.pieces.filter((piece) => piece.edge || piece.places.length > 0));
    for (const piece of drawing.pieces) {
      const hue = (names) => names.indexOf(piece.name) % 5;
      const colour = strong.includes(piece.name) ? `strong s${hue(strong)}` : `p${hue(all)}`;
      const style = `piece ${colour}${piece === selected ? " selected" : ""}`;
      if (this.side === "start") {
        this.addPiece(style, piece.cells, piece.name + { h: "↔", v: "↕", hv: "", "": "×" }[drawing.axesOf(piece)]);
      } else {
        for (const place of piece.places) this.addPiece(style, cellsAt(piece, place), piece.name);
        if (piece.edge) this.addEdge(style, piece, drawing);
      }
    }
    this.add("path", "cursor", { d: squares([cursor]) });
  }

  add(tag, style, attributes, parent = this.svg) {
    const element = parent.appendChild(document.createElementNS(this.svg.namespaceURI, tag));
    for (const [name, value] of Object.entries({ class: style, ...attributes })) element.setAttribute(name, value);
    return element;
  }

  // A piece is a square for each cell, and a bridge for each two neighbours and each block of four.
  // They are drawn with outlines, and then again without, which hides all but the outer one.
  addPiece(style, cells, label) {
    const { unit } = Sketch;
    const inset = 5;
    const present = new Set(cells.map(String));
    const parts = cells.flatMap((cell) => [[0, 0], [0, 1], [1, 0], [1, 1]]
      .filter((span) => cellsBetween(cell, plus(cell, span)).every((one) => present.has(String(one))))
      .map(([down, right]) => box(
        cell[1] * unit + inset, cell[0] * unit + inset, (right + 1) * unit - 2 * inset, (down + 1) * unit - 2 * inset)));
    const group = this.add("g", style, {});
    for (const layer of ["outline", "face"]) this.add("path", layer, { d: parts.join("") }, group);
    this.addLabel(group, plus(cells[0], [0.5, 0.5]), label);
  }

  // A goal at an edge is a strip along it.
  addEdge(style, { name, edge }, { height, width }) {
    const { unit } = Sketch;
    const depth = 0.4;
    const [top, left, down, right] = {
      top: [0, 0, depth, width],
      bottom: [height - depth, 0, depth, width],
      left: [0, 0, height, depth],
      right: [0, width - depth, height, depth],
    }[edge];
    const group = this.add("g", style, {});
    this.add("path", "face", { d: box(left * unit, top * unit, right * unit, down * unit) }, group);
    this.addLabel(group, [top + down / 2, left + right / 2], name);
  }

  addLabel(group, [row, column], label) {
    const { unit } = Sketch;
    const size = Math.min(16, 44 / label.length);
    this.add("text", "", { x: column * unit, y: row * unit, dy: ".35em", "font-size": size }, group).textContent = label;
  }
}

const box = (x, y, width, height) => `M${x} ${y}h${width}v${height}h${-width}z`;
