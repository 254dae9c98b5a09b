R"embedded(// The page has two modes that share one tray: a Game for trying the puzzle, and, if there is a
// solution, a Player for watching it. Each lists its commands; here they meet the buttons and keys.

// "Control+Shift+z". Shift is named only where it has not chosen the character.
function chordOf({ key, ctrlKey, metaKey, shiftKey }) {
  if (ctrlKey || metaKey) return `Control+${shiftKey ? "Shift+" : ""}${key.toLowerCase()}`;
  return shiftKey && (key.length > 1 || key === " ") ? `Shift+${key}` : key;
}

// Tells one puzzle from another that was later written to the same file.
function checksumOf(text) {
  let sum = 0;
  for (let at = 0; at < text.length; ++at) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
  return sum;
}

class Page {
  constructor(puzzleText, movesText) {
    const board = new Board(JSON.parse(puzzleText));
    const moves = JSON.parse(movesText);
    const hasSolution = moves.length > 0 || board.puzzle.isFewest;
    this.tray = new Tray(board);
    this.player = new Player(board, this.tray, moves);
    this.game = this.mode = new Game(board, this.tray, hasSolution ? moves.length : null);
    this.storageKey = `sliding_block ${location.pathname} ${checksumOf(puzzleText + movesText)}`;
    this.lastClicked = null; // the name of a button

    const { camera } = this.tray;
    camera.isZoomed = camera.canZoom && moves.length > 0;
    this.commands = [
      { button: "switch", run: () => this.switchMode() },
      { button: "zoom", keys: camera.canZoom ? ["z", "Z"] : [], run: () => this.toggleZoom() },
    ];
    document.body.classList.toggle("large", camera.canZoom);
    for (const owner of [this, this.game, this.player]) this.connectButtons(owner.commands);
    this.connectPointer(camera);
    addEventListener("keydown", (event) => this.obey(event));
    new ResizeObserver(() => this.mode.redraw()).observe(byId("stage"));
    addEventListener("pagehide", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
    this.saved = this.recall();
    this.enter(this.restore(this.saved));
  }

  enter(mode) {
    if (mode !== this.mode) this.mode.leave();
    this.mode = mode;
    document.body.dataset.mode = mode.name;
    byId("zoom").setAttribute("aria-pressed", this.tray.camera.isZoomed);
    mode.enter();
  }

  // The focus must not stay on the switch, or Space would switch back.
  switchMode() {
    const hadFocus = document.activeElement === byId("switch");
    this.enter(this.mode === this.game ? this.player : this.game);
    if (hadFocus) byId(this.mode === this.game ? "tray" : "play").focus();
  }

  toggleZoom() {
    this.tray.camera.isZoomed = !this.tray.camera.isZoomed;
    this.enter(this.mode);
  }

  connectButtons(commands) {
    for (const { button, run } of commands.filter((command) => command.button)) {
      byId(button).addEventListener("click", (event) => {
        if (event.detail > 0) event.currentTarget.blur(); // or Space would press it again
        // The first click of a double one may have brought another button under the pointer.
        const isStray = event.detail > 1 && this.lastClicked !== button;
        this.lastClicked = button;
        if (!this.game.grip && !isStray) run();
      });
    }
  }

  // Only the first finger counts.
  connectPointer(camera) {
    const { game } = this;
    const listen = (type, handle) =>
      camera.svg.addEventListener(type, (event) => event.isPrimary && this.mode === game && handle(event));
    listen("pointerdown", (event) => {
      if (event.button !== 0) return;
      camera.svg.setPointerCapture(event.pointerId);
      game.press(event);
    });
    listen("pointerup", (event) => game.grip && game.release(event));
    // A menu or another window can take the pointer away, and then no release is reported.
    const breakOff = () => game.grip && game.release(null);
    listen("pointermove", (event) => (event.buttons & 1 ? game.grip && game.drag(event) : breakOff()));
    for (const type of ["pointercancel", "lostpointercapture"]) listen(type, breakOff);
    for (const type of ["contextmenu", "blur"]) addEventListener(type, breakOff);
    // While the solution is shown, any drag moves the close-up.
    let latest = null;
    for (const type of ["pointerdown", "pointermove"]) {
      camera.svg.addEventListener(type, (event) => {
        if (!event.isPrimary) return;
        if (this.mode !== game && latest && type === "pointermove" && event.buttons & 1) camera.dragFloor(latest, event);
        latest = event;
      });
    }
    const pan = (event) => event.ctrlKey || game.grip || camera.pan(event.deltaX, event.deltaY);
    camera.svg.addEventListener("wheel", pan, { passive: true });
  }

  obey(event) {
    const chord = chordOf(event);
    const isForControl =
      (chord === " " && event.target.matches("button")) ||
      (["ArrowUp", "ArrowDown"].includes(chord) && event.target.matches("select"));
    if (isForControl || event.altKey || document.querySelector("dialog[open]") || this.game.grip) return;
    const command = [...this.commands, ...this.mode.commands].find(({ keys }) => keys?.includes(chord));
    if (command) command.run();
    else if (this.mode === this.game && /^[a-z\d]$/i.test(chord)) this.game.type(chord);
    else return;
    event.preventDefault();
  }

  // A reload carries on where it was, if the browser lets a page keep anything.

  save() {
    const state = {
      mode: this.mode.name,
      isZoomed: this.tray.camera.isZoomed,
      game: this.game.save(),
      player: this.player.save(),
    };
    try {
      sessionStorage.setItem(this.storageKey, JSON.stringify(state));
    } catch {
      // Then it starts anew.
    }
  }

  recall() {
    try {
      return JSON.parse(sessionStorage.getItem(this.storageKey));
    } catch {
      return null;
    }
  }

  // Returns the mode.
  restore(state) {
    if (!state) return this.game;
    this.tray.camera.isZoomed = state.isZoomed;
    this.game.restore(state.game);
    if (this.player.moves.length === 0) return this.game;
    this.player.restore(state.player);
    return state.mode === this.game.name ? this.game : this.player;
  }
}

const page = new Page(byId("puzzle").textContent, byId("moves").textContent);
)embedded"
