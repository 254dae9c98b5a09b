R"embedded(// Watching the solution. All that is on screen follows from one number, the time, which counts
// moves: at 11.5, eleven moves are made and the twelfth is half way along its route.

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const eased = (share) => share * share * (3 - 2 * share);
const lengthOf = (move) => move.route.reduce((sum, leg) => sum + leg.length, 0);
const millisecondsFor = (move) => 200 + 220 * Math.sqrt(lengthOf(move));

function routeInWords({ route }) {
  return route.map((leg) => leg.direction + (leg.length > 1 ? ` ${leg.length}` : "")).join(", ");
}

function reversed(move) {
  const route = move.route.map((leg) => ({ ...leg, direction: opposites[leg.direction] }));
  return { from: move.to, to: move.from, route: route.reverse() };
}

// The corners that the anchor has passed after this share of its route, and where it is then.
function routeUpTo(move, share) {
  const cells = [move.from];
  let left = share * lengthOf(move);
  for (const leg of move.route) {
    const run = Math.min(leg.length, left);
    cells.push(moved(cells.at(-1), leg.direction, run));
    left -= run;
  }
  return cells;
}

/** @typedef {{piece: number, from: number[], to: number[]}} Shift What a move does to one piece. */

/**
 * Tiles share their names, so a piece is known by where it lies. A move onto a tile is a push.
 * @param {{from: number[], to: number[]}[]} moves
 * @param {number[][]} starts the anchors, by piece
 * @returns {Shift[][]} by move; the piece that makes it comes first, and then those that it pushes
 */
function shiftsOf(moves, starts) {
  const lying = new Map(starts.map((anchor, index) => [String(anchor), index]));
  return moves.map(({ from, to }) => {
    const shifts = [];
    for (; lying.has(String(from)); [from, to] = [to, to.map((at, axis) => 2 * at - from[axis])]) {
      shifts.push({ piece: lying.get(String(from)), from, to });
      lying.delete(String(from));
    }
    for (const shift of shifts) lying.set(String(shift.to), shift.piece);
    return shifts;
  });
}

class Player {
  constructor(board, tray, moves) {
    this.board = board;
    this.tray = tray;
    this.lastTick = null; // while the time runs
    this.list = new MoveList((number) => this.inWords(number), (number) => this.jumpTo(number));
    this.name = "watching";
    this.commands = [
      { button: "first", keys: ["Home"], run: () => this.jumpTo(0) },
      { button: "back", keys: ["ArrowLeft", "ArrowUp"], run: () => this.step(-1) },
      { button: "play", keys: [" "], run: () => this.playOrPause() },
      { button: "forward", keys: ["ArrowRight", "ArrowDown"], run: () => this.step(1) },
      { button: "last", keys: ["End"], run: () => this.jumpTo(this.moves.length) },
      { keys: ["PageUp"], run: () => this.jumpTo(this.number - 10) },
      { keys: ["PageDown"], run: () => this.jumpTo(this.number + 10) },
      { keys: ["+", "="], run: () => this.changeSpeed(1) },
      { keys: ["-"], run: () => this.changeSpeed(-1) },
    ];
    byId("scrubber").addEventListener("input", (event) => this.jumpTo(Number(event.target.value)));
    this.load(moves);
  }

  // The moves begin at the board's present position.
  load(moves) {
    this.moves = moves;
    this.anchors = this.board.anchors(); // after `made` moves
    this.shifts = shiftsOf(moves, this.anchors);
    this.made = 0;
    this.time = this.target = 0;
    this.isPlaying = false;
    this.isUndoing = false; // whether the latest change was a step back
    this.list.reset(moves.length);
    byId("scrubber").max = moves.length;
    if (moves.length > 0) this.reserveRoomForCaptions();
  }

  // So that the tray keeps its size when a long route wraps.
  reserveRoomForCaptions() {
    const last = this.moves.length;
    const winding = this.moves.reduce(
      (best, move, index) => (move.route.length > this.moves[best].route.length ? index : best), 0);
    byId("status").dataset.longest = this.undoingInWords(last, winding + 1);
  }

  enter() {
    this.anchors.forEach((anchor, index) => this.tray.place(index, anchor));
    this.redraw();
  }

  leave() {
    this.jumpTo(this.number);
  }

  // The move that is being made, or was made last.
  get number() {
    return this.isPlaying ? Math.ceil(this.time) : this.target;
  }

  jumpTo(number) {
    this.isPlaying = this.isUndoing = false;
    this.time = this.target = clamp(number, 0, this.moves.length);
    this.draw();
  }

  // A step that is still under way is finished at once, so that a held key never lags.
  step(by) {
    const from = this.number;
    const to = clamp(from + by, 0, this.moves.length);
    if (to === from && !this.isPlaying) return;
    this.time = reducedMotion.matches ? to : from;
    this.isUndoing = to < from;
    this.runTo(to);
  }

  playOrPause() {
    if (this.isPlaying) return this.runTo(this.number);
    if (this.target === this.moves.length) this.jumpTo(0);
    if (this.isUndoing) this.jumpTo(this.target);
    this.runTo(this.moves.length, true);
  }

  changeSpeed(by) {
    const speed = byId("speed");
    speed.selectedIndex = clamp(speed.selectedIndex + by, 0, speed.length - 1);
  }

  // The time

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
    const hadArrived = this.time === this.target;
    this.advance(clamp(now - this.lastTick, 0, longestTick) * byId("speed").value);
    const hasArrived = this.time === this.target;
    if (hasArrived) this.isPlaying = false;
    else requestAnimationFrame((next) => this.tick(next));
    this.lastTick = hasArrived ? null : now;
    if (!hadArrived) this.draw(); // after a jump, the tray may be the game's
  }

  advance(milliseconds) {
    while (milliseconds > 0 && this.time !== this.target) {
      const way = Math.sign(this.target - this.time);
      const stop = way > 0 ? Math.floor(this.time) + 1 : Math.ceil(this.time) - 1;
      const duration = millisecondsFor(this.moves[way > 0 ? stop - 1 : stop]);
      const needed = Math.abs(stop - this.time) * duration;
      this.time = milliseconds >= needed ? stop : this.time + (way * milliseconds) / duration;
      milliseconds -= needed;
    }
  }

  // What is on the screen

  redraw() {
    this.described = null;
    this.draw();
  }

  draw() {
    const time = reducedMotion.matches ? this.number : this.time;
    this.drawTray(time);
    const isSolved = time === this.moves.length && !this.isUndoing;
    const state = [this.number, this.isPlaying, this.isUndoing, isSolved].join();
    if (state !== this.described) this.describe(this.number, isSolved);
    this.described = state;
  }

  // The move in the picture is the latest change: the one under way, or made, or undone.
  drawTray(time) {
    const number = this.isUndoing ? this.target + 1 : Math.ceil(time);
    this.makeMoves(number);
    if (number === 0) {
      this.tray.mark(null);
      return this.tray.follow(this.shifts[0][0].piece);
    }
    const [move, shifts] = [this.moves[number - 1], this.shifts[number - 1]];
    const mover = shifts[0].piece;
    const route = this.isUndoing
      ? routeUpTo(reversed(move), eased(number - time))
      : routeUpTo(move, eased(time - (number - 1)));
    for (const { piece, from } of shifts)
      this.tray.place(piece, route.at(-1).map((at, axis) => at + (from[axis] - move.from[axis])));
    this.tray.mark(mover, route);
    this.tray.follow(mover);
  }

  // Forwards or backwards to this many moves, touching each piece at most once.
  makeMoves(count) {
    const touched = new Set(this.shifts[this.made - 1]?.map((shift) => shift.piece)); // under way
    while (this.made !== count) {
      const isForward = this.made < count;
      const index = isForward ? this.made++ : --this.made;
      for (const { piece, from, to } of this.shifts[index]) {
        this.anchors[piece] = isForward ? to : from;
        touched.add(piece);
      }
    }
    for (const mover of touched) this.tray.place(mover, this.anchors[mover]);
  }

  inWords(number) {
    return `${this.tray.namesOf(this.shifts[number - 1])} ${routeInWords(this.moves[number - 1])}`;
  }

  placeInWords(number) {
    return number ? `Move ${number} of ${this.moves.length}` : "Start";
  }

  undoingInWords(number, undone) {
    const name = this.tray.namesOf(this.shifts[undone - 1]);
    const route = routeInWords(reversed(this.moves[undone - 1]));
    return `${this.placeInWords(number)}. Undoing move ${undone}, ${name} went back ${route}`;
  }

  caption(number) {
    if (this.isUndoing) return this.undoingInWords(number, number + 1);
    if (number === 0) return this.placeInWords(0);
    const [row, column] = this.moves[number - 1].from;
    const origin = this.tray.camera.canZoom ? `, from row ${row}, column ${column}` : "";
    return `${this.placeInWords(number)}: ${this.inWords(number)}${origin}`;
  }

  describe(number, isSolved) {
    const isLast = number === this.moves.length;
    byId("status").setAttribute("aria-live", this.isPlaying ? "off" : "polite");
    byId("status").firstChild.textContent = this.caption(number) + (isSolved ? ". Solved." : "");
    byId("scrubber").value = number;
    byId("play").setAttribute("aria-label", this.isPlaying ? "Pause" : "Play");
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", number === 0);
    for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", isLast);
    this.list.follow(number);
  }

  save() {
    return { number: this.number, speed: byId("speed").value };
  }

  restore({ number, speed }) {
    this.time = this.target = Math.min(number, this.moves.length);
    byId("speed").value = speed;
  }
}
)embedded"
