R"embedded(// Plays the moves. All that is on screen follows from one number, the time, which counts moves:
// at 11.5, eleven moves are made and the twelfth is half way along its route.
"use strict";

const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

const moves = JSON.parse(byId("moves").textContent);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const offsets = { up: [-1, 0], left: [0, -1], right: [0, 1], down: [1, 0] };

const eased = (share) => share * share * (3 - 2 * share);
const lengthOf = (move) => move.route.reduce((sum, leg) => sum + leg.length, 0);
const millisecondsFor = (move) => 200 + 220 * Math.sqrt(lengthOf(move));

function inWords(move) {
  const legs = move.route.map((leg) => leg.direction + (leg.length > 1 ? ` ${leg.length}` : ""));
  return `${/^\d/.test(move.piece) ? "piece " : ""}${move.piece} ${legs.join(", ")}`;
}

// The corners that the anchor has passed after this share of its route, and where it is then.
function routeUpTo(move, share) {
  const cells = [move.from];
  let left = share * lengthOf(move);
  for (const leg of move.route) {
    const [row, column] = cells[cells.length - 1];
    const [down, right] = offsets[leg.direction];
    const run = Math.min(leg.length, left);
    cells.push([row + down * run, column + right * run]);
    left -= run;
  }
  return cells;
}

// Points and boxes are in the units of the SVG, of which a cell has this many.
const unit = Number(byId("tray").dataset.cellUnits);

class Piece {
  constructor(element) {
    const text = element.querySelector("text");
    const [x, y] = element.getAttribute("transform").match(/\d+/g).map(Number);
    this.element = element;
    this.nameOffset = [Number(text.getAttribute("x")), Number(text.getAttribute("y"))];
    this.anchor = { x, y };
    this.box = Piece.boxOf(element.firstChild);
  }

  // Relative to the anchor. The pieces are not laid out yet, so they cannot be measured.
  static boxOf(shape) {
    if (shape.matches("use")) return document.querySelector(shape.getAttribute("href")).getBBox();
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) =>
      Number(shape.getAttribute(name)),
    );
    return { x, y, width, height };
  }

  place([row, column]) {
    this.anchor = { x: column * unit, y: row * unit };
    this.element.setAttribute("transform", `translate(${this.anchor.x} ${this.anchor.y})`);
  }

  // Where its name would be with the anchor on this cell.
  nameAt([row, column]) {
    return [column * unit + this.nameOffset[0], row * unit + this.nameOffset[1]];
  }
}

// The part of the tray that is shown: all of it, or on a large tray a close-up of the move.
class Camera {
  static closeUpSide = 10 * unit;

  constructor(svg, pieces) {
    const { x, y, width, height } = svg.viewBox.baseVal;
    this.svg = svg;
    this.pieces = pieces;
    this.view = this.whole = { x, y, width, height };
    this.canZoom = Math.max(width, height) > 2 * Camera.closeUpSide + unit;
    this.isZoomed = this.canZoom;
  }

  look(point, piece) {
    piece.element.classList.remove("out-of-view");
    this.view = this.isZoomed ? this.closeUp(point, piece.box) : this.whole;
    const { x, y, width, height } = this.view;
    const viewBox = `${x} ${y} ${width} ${height}`;
    if (viewBox === this.svg.getAttribute("viewBox")) return;
    this.svg.setAttribute("viewBox", viewBox);
    this.svg.classList.toggle("from-afar", !this.isZoomed && this.pieces.size > 1000);
    for (const other of this.pieces.values()) this.hideIfOutOfView(other);
  }

  // A browser cannot move one piece smoothly among thousands, even if they are clipped away.
  hideIfOutOfView({ element, anchor, box }) {
    const overlaps = (axis, extent) =>
      anchor[axis] + box[axis] < this.view[axis] + this.view[extent] &&
      anchor[axis] + box[axis] + box[extent] > this.view[axis];
    const isInView = overlaps("x", "width") && overlaps("y", "height");
    element.classList.toggle("out-of-view", !isInView);
  }

  // Fills the stage, and holds still until the point nears an edge.
  closeUp([x, y], pieceBox) {
    const stage = this.svg.getBoundingClientRect();
    const side = Math.max(Camera.closeUpSide, 2 * pieceBox.width, 2 * pieceBox.height);
    const scale = side / Math.max(1, Math.min(stage.width, stage.height));
    const width = Math.min(stage.width * scale, this.whole.width);
    const height = Math.min(stage.height * scale, this.whole.height);
    const follow = (at, start, length, low, whole) => {
      const isWellInView = Math.abs(at - start - length / 2) < length / 2 - 1.5 * unit;
      const holds = isWellInView && this.view !== this.whole;
      return clamp(holds ? start : at - length / 2, low, low + whole - length);
    };
    return {
      x: follow(x, this.view.x, width, this.whole.x, this.whole.width),
      y: follow(y, this.view.y, height, this.whole.y, this.whole.height),
      width,
      height,
    };
  }
}

// The pieces at some time, with the latest to move outlined and its trail behind it.
class Tray {
  constructor(svg) {
    const pieces = [...byId("pieces").children].map((element) => new Piece(element));
    this.pieces = new Set(pieces);
    this.movers = Tray.moversAmong(pieces);
    this.camera = new Camera(svg, this.pieces);
    this.made = 0;
    this.outlined = null;
  }

  // The piece that makes each move. Tiles share their names, so it is known by where it lies.
  static moversAmong(pieces) {
    const lying = new Map(pieces.map((one) => [`${one.anchor.y / unit},${one.anchor.x / unit}`, one]));
    return moves.map((move) => {
      const piece = lying.get(String(move.from));
      lying.set(String(move.to), piece);
      return piece;
    });
  }

  show(time) {
    const number = Math.ceil(time);
    this.makeMoves(number);
    const move = moves[Math.max(number - 1, 0)];
    const route = routeUpTo(move, number === 0 ? 0 : eased(time - (number - 1)));
    const piece = this.movers[Math.max(number - 1, 0)];
    piece.place(route[route.length - 1]);
    this.outline(number === 0 ? null : piece);

    const trail = route.map((cell) => piece.nameAt(cell));
    byId("trail").setAttribute("points", trail.join(" "));
    this.camera.look(trail[trail.length - 1], piece);
  }

  // Forwards or backwards to this many moves, touching each piece at most once.
  makeMoves(count) {
    const places = new Map();
    const latest = moves[this.made - 1];
    if (latest) places.set(this.movers[this.made - 1], latest.to); // it may have been under way
    for (; this.made < count; ++this.made) places.set(this.movers[this.made], moves[this.made].to);
    for (; this.made > count; --this.made) {
      places.set(this.movers[this.made - 1], moves[this.made - 1].from);
    }
    for (const [piece, cell] of places) {
      piece.place(cell);
      this.camera.hideIfOutOfView(piece);
    }
  }

  outline(piece) {
    if (piece === this.outlined) return;
    this.outlined?.element.classList.remove("current");
    this.outlined = piece;
    this.outlined?.element.classList.add("current");
  }
}

// Only the rows in view exist, so that half a million moves cost no more than ten.
class MoveList {
  static tallest = 8e6; // pixels; browsers cannot scroll much further

  constructor(list, onChoice) {
    this.list = list;
    this.current = 0;
    this.rowHeight = parseFloat(getComputedStyle(list).getPropertyValue("--row-height"));
    this.fullHeight = (moves.length + 1) * this.rowHeight;
    this.height = Math.min(this.fullHeight, MoveList.tallest);
    byId("extent").style.height = `${this.height}px`;
    list.style.setProperty("--number-width", `${String(moves.length).length}ch`);
    list.addEventListener("scroll", () => this.draw());
    list.addEventListener("click", (event) => {
      const row = event.target.closest("[data-number]");
      if (row) onChoice(Number(row.dataset.number));
    });
  }

  // Pixels of rows for each pixel scrolled: 1, unless the list is too tall.
  get gearing() {
    const visible = this.list.clientHeight;
    return this.height > visible ? (this.fullHeight - visible) / (this.height - visible) : 1;
  }

  follow(number) {
    this.current = number;
    const top = (number + 0.5) * this.rowHeight - this.list.clientHeight / 2;
    this.list.scrollTop = top / this.gearing;
    this.draw();
  }

  // Rows are reused, because a click on one that is replaced meanwhile would be lost.
  draw() {
    const top = this.list.scrollTop * this.gearing;
    const first = clamp(Math.floor(top / this.rowHeight), 0, moves.length);
    const inView = Math.ceil(this.list.clientHeight / this.rowHeight) + 1;
    const count = Math.min(inView, moves.length + 1 - first);
    const rows = byId("rows");
    while (rows.children.length > count) rows.lastChild.remove();
    while (rows.children.length < count) {
      rows.appendChild(document.createElement("div")).append(document.createElement("span"), "");
    }
    [...rows.children].forEach((row, index) => this.label(row, first + index));
    rows.style.top = `${this.list.scrollTop + first * this.rowHeight - top}px`;
  }

  label(row, number) {
    row.dataset.number = number;
    row.firstChild.textContent = number || "";
    row.lastChild.textContent = number ? inWords(moves[number - 1]) : "Start";
    if (number === this.current) row.setAttribute("aria-current", "step");
    else row.removeAttribute("aria-current");
  }
}

// Moves the time towards a target, and keeps the tray, the list and the controls in step with it.
class Player {
  constructor() {
    this.time = 0;
    this.target = 0;
    this.isPlaying = false;
    this.lastTick = null; // while the time runs
    this.described = null;
    this.tray = new Tray(byId("tray"));
    this.list = new MoveList(byId("list"), (number) => this.jumpTo(number));
  }

  // The move that is being made, or was made last.
  get number() {
    return this.isPlaying ? Math.ceil(this.time) : this.target;
  }

  jumpTo(number) {
    this.isPlaying = false;
    this.time = this.target = clamp(number, 0, moves.length);
    this.draw();
  }

  // A step that is still under way is finished at once, so that a held key never lags.
  step(by) {
    const from = this.number;
    this.jumpTo(reducedMotion.matches ? from + by : from);
    this.runTo(clamp(from + by, 0, moves.length));
  }

  playOrPause() {
    if (this.isPlaying) return this.runTo(this.number);
    if (this.target === moves.length) this.jumpTo(0);
    this.runTo(moves.length, true);
  }

  changeSpeed(by) {
    const speed = byId("speed");
    speed.selectedIndex = clamp(speed.selectedIndex + by, 0, speed.length - 1);
  }

  toggleZoom() {
    const camera = this.tray.camera;
    camera.isZoomed = camera.canZoom && !camera.isZoomed;
    this.redraw();
  }

  runTo(target, isPlaying = false) {
    this.target = target;
    this.isPlaying = isPlaying;
    this.draw();
    if (this.lastTick !== null) return;
    this.lastTick = performance.now();
    requestAnimationFrame((now) => this.tick(now));
  }

  tick(now) {
    const longestTick = 250; // a tab that was hidden carries on where it was
    this.advance(clamp(now - this.lastTick, 0, longestTick) * byId("speed").value);
    const hasArrived = this.time === this.target;
    if (hasArrived) this.isPlaying = false;
    else requestAnimationFrame((next) => this.tick(next));
    this.lastTick = hasArrived ? null : now;
    this.draw();
  }

  advance(milliseconds) {
    while (milliseconds > 0 && this.time !== this.target) {
      const way = Math.sign(this.target - this.time);
      const stop = way > 0 ? Math.floor(this.time) + 1 : Math.ceil(this.time) - 1;
      const duration = millisecondsFor(moves[way > 0 ? stop - 1 : stop]);
      const needed = Math.abs(stop - this.time) * duration;
      this.time = milliseconds >= needed ? stop : this.time + (way * milliseconds) / duration;
      milliseconds -= needed;
    }
  }

  redraw() {
    this.described = null;
    this.draw();
  }

  draw() {
    this.tray.show(reducedMotion.matches ? this.number : this.time);
    const state = `${this.number} ${this.isPlaying}`;
    if (state !== this.described) this.describe(this.number);
    this.described = state;
  }

  describe(number) {
    const isLast = number === moves.length;
    const words = number
      ? `Move ${number} of ${moves.length}: ${inWords(moves[number - 1])}`
      : "Start";
    byId("status").setAttribute("aria-live", this.isPlaying ? "off" : "polite");
    byId("status").textContent = isLast ? `${words}. Solved.` : words;
    byId("scrubber").value = number;
    byId("play").setAttribute("aria-label", this.isPlaying ? "Pause" : "Play");
    byId("zoom").setAttribute("aria-pressed", this.tray.camera.isZoomed);
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", number === 0);
    for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", isLast);
    this.list.follow(number);
  }
}

function connectControls(player) {
  const commands = [
    { button: "first", keys: ["Home"], run: () => player.jumpTo(0) },
    { button: "back", keys: ["ArrowLeft"], run: () => player.step(-1) },
    { button: "play", keys: [" "], run: () => player.playOrPause() },
    { button: "forward", keys: ["ArrowRight"], run: () => player.step(1) },
    { button: "last", keys: ["End"], run: () => player.jumpTo(moves.length) },
    { button: "zoom", keys: ["z", "Z"], run: () => player.toggleZoom() },
    { keys: ["+", "="], run: () => player.changeSpeed(1) },
    { keys: ["-"], run: () => player.changeSpeed(-1) },
  ];
  for (const { button, run } of commands) {
    if (!button) continue;
    byId(button).addEventListener("click", (event) => {
      if (event.detail > 0) event.currentTarget.blur(); // after a click, Space still means play
      run();
    });
  }
  addEventListener("keydown", (event) => {
    const command = commands.find(({ keys }) => keys.includes(event.key));
    const pressesControl = event.key === " " && event.target.matches("button, select");
    if (!command || pressesControl || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    command.run();
  });
  byId("scrubber").max = moves.length;
  byId("scrubber").addEventListener("input", (event) => player.jumpTo(Number(event.target.value)));
  byId("zoom").hidden = !player.tray.camera.canZoom;
  addEventListener("resize", () => player.redraw());
}

if (moves.length > 0) {
  const player = new Player();
  connectControls(player);
  player.draw();
  document.body.classList.add("ready");
} else {
  byId("tray").setAttribute("preserveAspectRatio", "xMidYMin"); // level with the goal
}
)embedded"
