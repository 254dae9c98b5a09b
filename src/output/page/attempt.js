R"embedded(// A person's steps on a board. Each step knows the number of the move that it belongs to, so the
// count is the tester's: what the metric lets one move do is one move, however it was entered.

class Attempt {
  constructor(board) {
    this.board = board;
    this.steps = [];
    this.undone = []; // moves, as lists of steps; the next to redo is last
  }

  get count() {
    return this.steps.at(-1)?.number ?? 0;
  }

  continuesMove(piece, direction) {
    const last = this.steps.at(-1);
    const { metric } = this.board.puzzle;
    if (last?.piece !== piece) return false;
    return metric === "path" || (metric === "slide" && last.direction === direction);
  }

  // Whether the rules allow it.
  step(piece, direction) {
    if (!this.board.canStep(piece, direction)) return false;
    const number = this.count + (this.continuesMove(piece, direction) ? 0 : 1);
    this.steps.push({ piece, from: piece.anchor, direction, number });
    this.board.step(piece, direction);
    this.undone = [];
    return true;
  }

  // Takes steps back until so many are left, and returns them.
  cutTo(length) {
    const cut = this.steps.splice(length);
    for (const step of [...cut].reverse()) this.board.step(step.piece, opposites[step.direction]);
    return cut;
  }

  // These two return the steps of the move, or nothing if there is none.
  undo() {
    if (this.count === 0) return null;
    this.undone.push(this.cutTo(this.steps.findLastIndex((step) => step.number < this.count) + 1));
    return this.undone.at(-1);
  }

  redo() {
    const move = this.undone.pop();
    for (const step of move ?? []) {
      this.steps.push(step);
      this.board.step(step.piece, step.direction);
    }
    return move;
  }

  // The ways in which the piece could come nearer to an anchor, the best first, with the distances.
  waysTowards(piece, [row, column]) {
    const [down, right] = [row - piece.anchor[0], column - piece.anchor[1]];
    return [[down < 0 ? "up" : "down", Math.abs(down)], [right < 0 ? "left" : "right", Math.abs(right)]]
      .filter(([direction]) => this.board.canStep(piece, direction))
      .sort((a, b) => b[1] - a[1]);
  }

  // Steps towards an anchor, which may lie between cells, for as long as that brings it nearer. A
  // hand wavers, so a loop is cut out if it began at the step `since` or later.
  pull(piece, target, since) {
    for (;;) {
      const [direction, distance] = this.waysTowards(piece, target)[0] ?? [];
      if (!(distance > 0.5)) return;
      const to = String(moved(piece.anchor, direction));
      const loop = this.steps.slice(since).findIndex((step) => String(step.from) === to);
      if (loop >= 0) this.cutTo(since + loop);
      else this.step(piece, direction);
    }
  }
}
)embedded"
