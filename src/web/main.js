// The page has three views of one puzzle, whose text is a Source. "Choose" shows that text. "Draw" has
// an Editor, which rewrites it, as the RulesBar does. "Play" is the page that -output html writes, in a
// frame, with the additions of hints.js.

/**
 * @typedef {"choose" | "draw" | "play"} View
 * @typedef {{output?: string, notes?: string[], error?: Error}} Reading what -show has made of the source
 */

class App {
  static longestAddress = 100_000;

  constructor() {
    this.solver = new Solver();
    this.history = new SourceHistory();
    this.chooser = new Chooser(this);
    this.editor = new Editor(this);
    this.rules = new RulesBar(this);
    this.drawing = null; // what has been read from the source, if anything could be
    this.played = null; // the frame, and the source that it shows
    this.work = null; // cancels what is under way
    const commands = {
      undo: () => this.retrace("undo"),
      redo: () => this.retrace("redo"),
      clear: () => this.clear(),
      save: () => this.save(),
      share: () => this.share(),
    };
    addEventListener("click", ({ target }) => {
      const { view, command } = target.dataset;
      if (view) this.goTo(view);
      else commands[command]?.();
    });
    addEventListener("keydown", (event) => this.obey(event));
    addEventListener("submit", (event) => event.preventDefault());
    addEventListener("popstate", ({ state }) => (state ? this.enter(state.view) : this.followAddress()));
    this.followAddress();
  }

  // Changing the puzzle

  get source() {
    return this.history.present;
  }

  /** @param {Source} source @param {boolean} isTyped */
  change(source, isTyped = false) {
    this.history.record(source, isTyped);
    this.refresh(isTyped);
  }

  /** A text keeps its form unless the puzzle has changed. @param {Drawing} drawing */
  redraw(drawing) {
    this.change(this.drawing && textOf(drawing) === textOf(this.drawing) ? this.source : this.source.redrawn(drawing));
  }

  /**
   * Rewrites the text so that it needs none of these options.
   * @param {string[]} options as on the command line
   * @param {AbortSignal} signal
   */
  async reread(options, signal) {
    const read = async (some) => drawingReadAs(this.source, await this.solver.show(this.source, some, signal));
    const drawing = await read(options);
    if (!drawing) throw new Error(`The text of this puzzle cannot hold ${options.join(" ")}.`);
    this.drawing = await read([]).catch(() => null);
    signal.throwIfAborted();
    this.redraw(drawing);
  }

  clear() {
    this.history.record(new Source());
    this.goTo("draw");
  }

  /** @param {"undo" | "redo"} way */
  retrace(way) {
    this.history[way]();
    this.refresh();
  }

  /** @param {KeyboardEvent} event */
  obey(event) {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (key !== "y" && key !== "z") return;
    event.preventDefault();
    this.retrace(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  // The views

  /** Enters the view so that the browser's Back returns to the present one. @param {View} view */
  goTo(view) {
    if (view !== this.view) history.pushState({ view }, "");
    this.enter(view);
  }

  /** @param {View} view */
  enter(view) {
    this.view = view;
    for (const button of document.querySelectorAll("nav [data-view]")) {
      button.setAttribute("aria-pressed", button.dataset.view === view);
      byId(button.dataset.view).hidden = button.dataset.view !== view;
    }
    this.refresh();
  }

  /**
   * Cancels what is under way, and does this instead. An error becomes the message.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async attempt(work) {
    this.work?.abort();
    const { signal } = (this.work = new AbortController());
    document.body.setAttribute("aria-busy", true);
    await work(signal).catch((error) => signal.aborted || this.tell([error.message], true));
    if (!signal.aborted) document.body.setAttribute("aria-busy", false);
  }

  // Reads the source, and shows the result. While a person types, it waits for a pause.
  refresh(waits = false) {
    const { source, history: { past, future } } = this;
    this.drawing = null;
    this.chooser.show(source);
    if (String(this.played?.source) !== String(source)) this.closeFrame();
    for (const [command, list] of [["undo", past], ["redo", future]]) {
      const buttons = document.querySelectorAll(`[data-command=${command}]`);
      for (const button of buttons) button.setAttribute("aria-disabled", list.length === 0);
    }
    byId("sorts").hidden = !source.isEmpty;
    this.attempt(async (signal) => {
      if (waits) await new Promise((resume) => setTimeout(resume, 200));
      signal.throwIfAborted();
      this.writeAddress();
      this.drawing = drawingWrittenAs(source);
      const isKnown = source.isEmpty || (this.drawing && this.view === "draw");
      const output = ["-output", this.view === "play" ? "html" : "svg"];
      const reply = isKnown ? { notes: [] } : await this.solver.show(source, output, signal).catch((error) => ({ error }));
      signal.throwIfAborted();
      this.drawing ??= drawingReadAs(source, reply);
      this.rules.show(this.drawing, reply.isBlocks);
      await { choose: this.showPicture, draw: this.showDrawing, play: this.showFrame }[this.view].call(this, reply, signal);
    });
  }

  get canBeDrawn() {
    return this.drawing !== null && Math.max(this.drawing.height, this.drawing.width) <= Drawing.longestSide;
  }

  /** @param {Reading} reading */
  showPicture({ output, notes, error }) {
    this.chooser.showPicture(output);
    if (error) throw error;
    this.tell(this.source.isEmpty && this.source.hasGoalFile ? ["That is a goal. Now open its start."] : notes);
  }

  /** @param {Reading} reading @param {AbortSignal} signal */
  async showDrawing({ notes, error }, signal) {
    byId("editor").hidden = !this.canBeDrawn;
    if (error) throw new Error(`The text under Choose has an error, so it cannot be drawn: ${error.message}`);
    if (this.source.isEmpty) return this.tell([]);
    if (!this.drawing) throw new Error(`${notes.at(-1).replace(/^./, (first) => first.toUpperCase())}.`);
    if (!this.canBeDrawn) throw new Error(`A side of more than ${Drawing.longestSide} cells cannot be drawn here.`);
    const engine = await this.solver.nearby();
    signal.throwIfAborted();
    const fault = this.editor.open(this.drawing, engine);
    this.tell(fault ? [fault.words] : [], fault?.isError);
  }

  /**
   * The frame stays while the source does, so that a look at another view loses no attempt.
   * @param {Reading} reading
   */
  async showFrame({ output, notes, error }) {
    const { source, solver, drawing } = this;
    if (source.isEmpty) return this.tell(["First choose a puzzle, or draw one."]);
    if (this.canBeDrawn && (error || !drawing.hasGoal)) return this.enter("draw"); // which shows what is missing
    if (error) throw error;
    if (drawing?.hasGoal === false) throw new Error(notes.at(-1));
    this.tell([]);
    if (!this.played) {
      const frame = Object.assign(document.createElement("iframe"), { title: "The puzzle", srcdoc: output });
      this.played = { source, frame };
      await new Promise((resolve) => byId("play").appendChild(frame).addEventListener("load", resolve));
      frame.contentDocument.body.append(document.importNode(byId("hints").content, true));
      frame.contentWindow.addHints({
        solve: (after, control) => solver.solve(source, after, this.rules.fields.patience.value, control),
        explain: (signal) => solver.explain(source, signal),
        notes,
      });
      frame.classList.add("ready");
    }
    if (!byId("rules").contains(document.activeElement)) this.played?.frame.focus();
  }

  closeFrame() {
    this.played?.frame.contentWindow.hints?.cancel();
    this.played?.frame.remove();
    this.played = null;
  }

  /** @param {string[]} lines @param {boolean} isError */
  tell(lines, isError = false) {
    byId("message").textContent = lines.join("\n");
    byId("message").classList.toggle("error", isError);
  }

  // Saving and sharing

  followAddress() {
    const link = Source.inLink(location.hash);
    if (link) this.openLink(link, history.state?.view ?? "play");
    else this.enter(history.state?.view ?? "choose");
  }

  /**
   * Nothing is shown before the link's options are in the text: that work cancels the view's own.
   * If it fails, the message says so.
   * @param {{source: Source, options: string[]}} link
   * @param {View} view
   */
  openLink({ source, options }, view) {
    this.history.record(source);
    this.enter(view);
    if (options.length === 0) return;
    this.attempt((signal) => this.reread(options, signal).catch((error) => {
      signal.throwIfAborted();
      this.enter("choose");
      const words = `The link's options, ${options.join(" ")}, are left out. ${error.message}`;
      this.attempt(() => Promise.reject(new Error(words)));
    }));
  }

  // Returns whether the address holds the puzzle.
  writeAddress() {
    const values = String(this.source);
    const fits = values.length <= App.longestAddress;
    history.replaceState({ view: this.view }, "", `#${fits ? values : ""}`);
    return fits;
  }

  async share() {
    if (this.source.isEmpty) return this.tell(["There is no puzzle to share yet."]);
    if (!this.writeAddress()) return this.tell(["This puzzle is too large for a link. Save it instead."]);
    const use = "It holds the whole puzzle. Someone with another copy of this page can paste it there as the puzzle's text.";
    try {
      await navigator.clipboard.writeText(location.href);
      this.tell([`The link is copied. ${use}`]);
    } catch {
      this.tell([`Copy the link from the address bar. ${use}`]);
    }
  }

  async save() {
    const { isEmpty, files } = this.source;
    if (isEmpty) return this.tell(["There is no puzzle to save yet."]);
    for (const [index, { name, text }] of files.entries()) {
      // Safari delivers only one of two downloads that start together.
      if (index > 0) await new Promise((resume) => setTimeout(resume, 1000));
      const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
    }
    this.tell([`Saved as ${files.map((file) => file.name).join(" and ")}.`]);
  }
}

const app = new App();
