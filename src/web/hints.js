// Adds hints to the page that -output html writes. It runs in that page's frame, beside the scripts
// of src/output/page, and leaves the moving and the showing to their Game and Player.

// What the solver has found from one position. The rest of a solution is a solution, and the rest of
// a shortest one is shortest, so it also answers for every position on its way.
class Finding {
  constructor(anchors, { moves, isFewest, lowerBound, reason }) {
    Object.assign(this, { anchors, moves, isFewest, lowerBound, reason });
    this.shifts = moves && shiftsOf(moves, anchors);
  }

  // The finding from this position, or null. Every move can be undone, so if one position has no
  // solution then none has.
  from(anchors) {
    if (!this.moves) return this;
    const isInPlace = this.anchors.map((anchor, piece) => String(anchor) === String(anchors[piece]));
    let misplaced = isInPlace.filter((is) => !is).length;
    let made = 0;
    for (; misplaced > 0; ++made) {
      if (made === this.moves.length) return null;
      for (const { piece, to } of this.shifts[made]) {
        misplaced += isInPlace[piece];
        isInPlace[piece] = String(to) === String(anchors[piece]);
        misplaced -= isInPlace[piece];
      }
    }
    const moves = this.moves.slice(made);
    return new Finding(anchors, { ...this, moves, lowerBound: this.lowerBound - made });
  }

  // Goes on after "It", as in "can be solved in 81 moves, the fewest possible."
  inWords() {
    if (!this.moves) return `cannot be solved${this.reason ? `: ${this.reason}` : ""}.`;
    const length = `can be solved in ${counted(this.moves.length, "move")}`;
    if (this.isFewest || this.moves.length === 0) return `${length}, the fewest possible.`;
    const bound = this.lowerBound > 1 ? `, though not fewer than ${this.lowerBound}` : "";
    return `${length}. The fewest was out of reach, and fewer may do${bound}.`;
  }
}

class Hints {
  // The search for the fewest is tried again once the way has shrunk to this share.
  static shareToTryAgain = 0.75;

  /**
   * @param {object} solver
   * @param {(after: string, control: {signal: AbortSignal, onProgress: Function}) => Promise<object>} solver.solve
   * @param {(signal: AbortSignal) => Promise<string>} solver.explain gives a page
   * @param {string[]} solver.notes the reader's
   */
  constructor({ solve, explain, notes }) {
    this.solve = solve;
    this.explain = explain;
    this.game = page.game;
    this.findings = [];
    this.search = null; // while the solver is at work
    this.shown = null; // the finding whose first move is the hint on the screen
    this.wish = null; // what to do when the solver has answered for this position
    this.outOfReach = Infinity; // the shortest way that was known where the fewest was not found
    this.hasZoomed = false;
    this.position = this.positionNow();
    this.headline = document.querySelector("header p").firstChild;
    this.headline.data = "";

    byId("solution").prepend(byId("help"));
    document.querySelector("header").append(byId("notes"));
    byId("notes").hidden = notes.length === 0;
    byId("notes").lastElementChild.textContent = notes.join("\n");

    const commands = [
      { button: "hint", keys: ["?"], run: () => this.hint() },
      { button: "whole-way", run: () => this.findAnd((finding) => this.watch(finding)) },
      { button: "why", run: () => this.showWhy() },
      { button: "cancel", run: () => this.cancel() },
    ];
    this.game.commands.push(...commands);
    page.connectButtons(commands);
    this.game.onShow = () => this.withdrawHint();
    document.body.classList.remove("no-solution");
    this.searchAfter([]);
    const { mode, player } = page.saved ?? {};
    if (mode === page.player.name) this.findAnd((finding) => this.watch(finding, player));
  }

  positionNow() {
    return String(this.game.board.anchors());
  }

  // The first press shows a move, and the second makes it.
  hint() {
    if (!this.shown) return this.findAnd((finding) => this.point(finding));
    const { moves: [move], shifts: [shifts] } = this.shown;
    const piece = this.game.board.pieces[shifts[0].piece];
    const { attempt } = this.game;
    attempt.seal();
    for (const { direction, length } of move.route) {
      for (let step = 0; step < length; ++step) attempt.step(piece, direction);
    }
    attempt.seal();
    this.game.showMove(piece, routeUpTo(move, 1).slice(0, -1), "went to");
  }

  point(finding) {
    const { moves: [move], shifts: [shifts] } = finding;
    const mover = shifts[0].piece;
    this.zoomIn();
    this.game.select(this.game.board.pieces[mover], true);
    this.game.describe(`Hint: ${page.tray.namesOf(shifts)} ${routeInWords(move)}.`);
    // The arrow begins beside the piece's name, and ends where that will be.
    const corners = routeUpTo(move, 1);
    const clearOf = (cell, leg) => moved(cell, leg.direction, 0.3);
    page.tray.mark(mover, [clearOf(move.from, move.route[0]), ...corners.slice(1, -1), clearOf(move.to, move.route.at(-1))]);
    this.shown = finding;
    byId("hint").textContent = "Make it";
  }

  // On a large tray, a move is too small to see from afar. The person may zoom out again.
  zoomIn() {
    const { camera } = page.tray;
    if (camera.canZoom && !camera.isZoomed && !this.hasZoomed) page.toggleZoom();
    this.hasZoomed = true;
  }

  withdrawHint() {
    this.shown = null;
    byId("hint").textContent = "Hint";
    if (this.position === this.positionNow()) return;
    this.position = this.positionNow();
    this.wish = null;
    if (!this.search || this.search.isAside) byId("advice").textContent = "";
  }

  // The list needs the room, so only a brief warning stays. `place` is where the player was before a reload.
  watch({ moves, isFewest }, place = null) {
    this.report(isFewest ? "" : "Fewer moves may do.");
    this.withdrawHint();
    this.zoomIn();
    page.player.load(moves);
    if (place) page.player.restore(place);
    page.enter(page.player);
    byId("play").focus();
  }

  // Calls `use` with what is found from the present position, if that has moves, unless the person
  // moves on first.
  findAnd(use) {
    const finding = this.bestFrom(this.game.board.anchors());
    const isMuchNearer = finding?.moves?.length > 0 && finding.moves.length <= Hints.shareToTryAgain * this.outOfReach;
    if (!finding || (!finding.isFewest && isMuchNearer)) {
      this.wish = use;
      return this.searchAfter(this.game.attempt.steps);
    }
    this.wish = null;
    if (this.headline.data) {
      this.cancel();
      this.search = null;
    }
    this.report(finding.moves?.length === 0 ? "It is solved." : `From here it ${finding.inWords()}`);
    if (finding.moves?.length > 0 && !this.game.grip) use(finding);
  }

  /**
   * @param {number[][]} anchors
   * @returns {Finding | undefined} the shortest that is known from there
   */
  bestFrom(anchors) {
    const rank = ({ moves, isFewest }) => (moves && !isFewest ? moves.length : -1);
    return this.findings.map((earlier) => earlier.from(anchors)).filter(Boolean).sort((a, b) => rank(a) - rank(b))[0];
  }

  /**
   * A new search for any solution may do worse than to go back a few steps, and on as was planned.
   * @param {object[]} steps of the attempt
   * @returns {object[] | null} such moves, if those steps have left a known way
   */
  wayBack(steps) {
    const anchors = this.game.board.anchors();
    const back = [];
    for (const { piece, from, direction } of steps.slice(-8).reverse()) {
      const route = [{ direction: opposites[direction], length: 1 }];
      back.push({ piece: page.tray.sprites[piece.index].name, from: anchors[piece.index], to: from, route });
      anchors[piece.index] = from;
      const moves = this.bestFrom(anchors)?.moves;
      if (moves) return [...back, ...moves];
    }
    return null;
  }

  // The steps are none, or all of the attempt's. A search aside leaves the advice on the screen.
  async searchAfter(steps, isAside = false) {
    const starts = this.game.board.puzzle.pieces.map(([, row, column]) => [row, column]);
    const anchors = steps.length > 0 ? this.game.board.anchors() : starts;
    if (this.search?.position === String(anchors)) return;
    this.cancel();
    const search = (this.search = { position: String(anchors), controller: new AbortController(), isAside });
    const { signal } = search.controller;
    const wayBack = this.wayBack(steps);
    let news = "";
    try {
      const after = steps.map(({ piece, from, direction }) => `${page.tray.sprites[piece.index].name}@${from}:${direction[0].toUpperCase()}`);
      const onProgress = (progress) => search.isAside || this.showProgress(progress);
      const finding = new Finding(anchors, await this.solve(after.join(" "), { signal, onProgress }));
      this.findings.push(finding);
      if (finding.moves && !finding.isFewest) {
        if (wayBack) this.findings.push(new Finding(anchors, { ...finding, moves: wayBack }));
        this.outOfReach = Math.min(this.outOfReach, this.bestFrom(anchors).moves.length);
      }
      if (search.position === String(starts)) this.announce(finding);
    } catch (error) {
      news = signal.aborted ? "The search was cancelled." : error.message;
    }
    if (this.search !== search) return;
    this.search = null;
    this.report(news || (search.isAside ? byId("advice").textContent : ""));
    if (!news && this.wish) this.findAnd(this.wish);
    if (!news && !this.search && !this.headline.data) this.searchAfter([], true); // That one had to give way.
    if (!this.search && !byId("why").hidden && this.game.attempt.count === 0) this.showWhy();
  }

  // Shows the page of -explain, which takes a search of its own the first time.
  async showWhy() {
    const frame = byId("explanation").querySelector("iframe");
    if (this.search) return;
    if (!frame.srcdoc) {
      const { signal } = (this.search = { controller: new AbortController(), isAside: true }).controller;
      this.report("Looking for what is in the way.");
      let news = "";
      try {
        frame.srcdoc = await this.explain(signal);
      } catch (error) {
        news = signal.aborted ? "The search was cancelled." : error.message;
      }
      this.search = null;
      this.report(news);
    }
    if (frame.srcdoc && !this.game.grip) byId("explanation").showModal();
  }

  cancel() {
    this.search?.controller.abort();
  }

  // What is on the screen

  announce(finding) {
    this.headline.data = `It ${finding.inWords()} `;
    byId("hint").hidden = byId("whole-way").hidden = !finding.moves;
    byId("why").hidden = Boolean(finding.moves);
    this.game.best = finding.moves?.length ?? null;
    this.game.board.puzzle.isFewest = finding.isFewest;
    this.game.describe(byId("news").textContent);
  }

  showProgress({ isAny, bound, states, seconds }) {
    const aim = isAny ? "The fewest is out of reach. Looking for any solution" : "Looking for the fewest moves";
    const proof = isAny ? "" : `at least ${bound} moves, `;
    const work = seconds > 0 ? `: ${proof}${states.toLocaleString("en")} positions, ${Math.floor(seconds)} s` : "";
    this.report(`${aim}${work}.`);
  }

  report(words) {
    byId("advice").setAttribute("aria-live", this.search ? "off" : "polite");
    byId("advice").textContent = words;
    byId("cancel").hidden = !this.search;
  }
}

// For the page round this frame.
function addHints(solver) {
  window.hints = new Hints(solver);
}
