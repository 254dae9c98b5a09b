// The first view, in which a puzzle is picked, opened or typed.

/** @returns {Map<string, {name: string, text: string}[]>} the files that assemble.sh has put into the page */
function bundledPuzzles() {
  const puzzles = new Map();
  for (const { dataset: { file: name }, textContent: text } of document.querySelectorAll("[data-file]")) {
    const [stem, extension] = name.split(".");
    const title = stem.replaceAll("_", " ") + (extension === "txt" ? "" : " (blocks)");
    const files = puzzles.get(title) ?? [];
    puzzles.set(title, extension === "goal" ? [...files, { name, text }] : [{ name, text }, ...files]);
  }
  return puzzles;
}

class Chooser {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.fields = byId("choose").elements;
    this.bundled = new Map([...bundledPuzzles()].map(([title, files]) => [title, Source.of(files)]));
    for (const title of this.bundled.keys()) byId("bundled").add(new Option(title));
    byId("bundled").addEventListener("change", ({ target }) => app.change(this.bundled.get(target.value) ?? app.source));
    this.fields.text.addEventListener("input", ({ target: { value }, inputType }) => {
      const link = Source.inLink(value);
      if (link) app.openLink(link, "choose");
      else app.change(app.source.retyped(value), inputType !== "insertFromPaste");
    });
    this.fields.goal_text.addEventListener("input", ({ target }) =>
      app.change(new Source({ ...app.source, goal_text: target.value }), true));
    for (const id of ["open", "open-goal"]) {
      byId(id).addEventListener("change", ({ target }) => {
        this.open([...target.files], id === "open-goal");
        target.value = ""; // or the same file could not be opened again
      });
    }
    addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => {
      if (event.dataTransfer.files.length === 0) return;
      event.preventDefault();
      this.open([...event.dataTransfer.files], false);
    });
  }

  /** @param {File[]} chosen @param {boolean} isGoal whether it is for the present start */
  open(chosen, isGoal) {
    if (chosen.length === 0) return;
    this.app.attempt(async () => {
      if (chosen.length > 2) throw new Error("Open one file, or two: a start and its goal.");
      const files = await Promise.all(chosen.map((file) => this.app.solver.decode(file)));
      const soundsLikeGoal = ({ name }) => /goal[^.]*(\.txt)?$/i.test(name);
      files.sort((a, b) => soundsLikeGoal(a) - soundsLikeGoal(b));
      this.app.history.record(Source.of(files.length === 2 ? files : this.withPartner(files[0], isGoal)));
      this.app.enter("choose");
    });
  }

  /**
   * The two files of a puzzle may be opened one by one, in either order. A file joins the other one
   * if their names agree, or if that is still waiting for it.
   * @param {{name: string, text: string}} file
   * @param {boolean} isGoal
   * @returns {({name: string, text: string} | undefined)[]} the start and the goal
   */
  withPartner(file, isGoal) {
    const { source, drawing } = this.app;
    const [start, goal] = [{ name: source.name, text: source.text }, source.files[1]];
    const isNamesake = (other) => stemOf(other?.name ?? "") === stemOf(file.name);
    if (!isGoal && !file.name.endsWith(".goal")) return [file, source.isEmpty || isNamesake(goal) ? goal : undefined];
    return [isGoal || isNamesake(start) || !drawing?.hasGoal ? start : undefined, file];
  }

  /** @param {Source} source */
  show(source) {
    for (const name of ["text", "goal_text"]) {
      if (this.fields[name].value !== source[name]) this.fields[name].value = source[name];
    }
    if (!byId("second").contains(document.activeElement)) byId("second").open = source.hasGoalFile;
    byId("bundled").value = [...this.bundled].find(([, one]) => one === source)?.[0] ?? "";
  }

  /** @param {string | null} svg */
  showPicture(svg) {
    URL.revokeObjectURL(byId("picture").src);
    if (svg) byId("picture").src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    byId("picture").hidden = !svg;
  }
}
