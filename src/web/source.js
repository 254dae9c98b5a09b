// The puzzle's text, which is the page's one state: all else is read from it, and every control
// rewrites it. The address holds a copy. Links that people have shared must keep their meaning, so a
// field of the address may be added but never renamed.

/** @param {string} name */
const stemOf = (name) => name.replace(/\.[^.]*$/, "");

// A source never changes.
class Source {
  static fields = ["text", "name", "goal_text", "goal_name"];

  /** @param {{text?: string, name?: string, goal_text?: string, goal_name?: string}} values */
  constructor(values = {}) {
    for (const field of Source.fields) this[field] = values[field] ?? "";
  }

  /** @param {{name: string, text: string}[]} files one file, or a start and its goal */
  static of([start, goal]) {
    return new Source({ ...start, goal_text: goal?.text, goal_name: goal?.name });
  }

  /**
   * Each person's copy of the page may lie elsewhere, so all before the # is ignored.
   * @param {string} link
   * @returns {{source: Source, options: string[]} | null} with options as on the command line
   */
  static inLink(link) {
    const values = Object.fromEntries(new URLSearchParams(link.trim().match(/^\S*#(\S+)$/)?.[1]));
    if (!values.text && !values.goal_text) return null;
    const options = [
      ...["metric", "goal", "blocks"].flatMap((name) => (values[name] ? [`-${name}`, values[name]] : [])),
      ...["lengthwise", "interchangeable"].flatMap((name) => (name in values ? [`-${name}`] : [])),
    ];
    return { source: new Source(values), options };
  }

  // As the address has it.
  toString() {
    return String(new URLSearchParams(Object.entries(this).filter(([, value]) => value !== "")));
  }

  get isEmpty() {
    return this.text.trim() === "";
  }

  get hasGoalFile() {
    return this.goal_text.trim() !== "";
  }

  get files() {
    if (!this.hasGoalFile) return [{ name: this.name || "puzzle.txt", text: this.text }];
    return [
      { name: this.name || "puzzle.init", text: this.text },
      { name: this.goal_name || "puzzle.goal", text: this.goal_text },
    ];
  }

  /**
   * A text that has less than half in common with the old one is another puzzle, and so the old name
   * and goal go.
   * @param {string} text
   * @returns {Source}
   */
  retyped(text) {
    const old = this.text;
    const shorter = Math.min(text.length, old.length);
    let [head, tail] = [0, 0];
    while (head < shorter && text[head] === old[head]) ++head;
    while (head + tail < shorter && text.at(-1 - tail) === old.at(-1 - tail)) ++tail;
    const isEdit = this.isEmpty || (text !== "" && 2 * (head + tail) >= shorter);
    return new Source(isEdit ? { ...this, text } : { text });
  }

  /** @param {Drawing} drawing @returns {Source} one file, under the same name */
  redrawn(drawing) {
    return new Source({ name: this.name.replace(/\.init$/, ".txt"), text: textOf(drawing) });
  }
}

// Every source that the page has had, for Undo and Redo.
class SourceHistory {
  static pause = 1000; // in milliseconds; what is typed without one is undone together

  constructor() {
    this.present = new Source();
    this.past = [];
    this.future = [];
    this.lastTyped = -Infinity;
  }

  /** @param {Source} source @param {boolean} isTyped */
  record(source, isTyped) {
    if (String(source) === String(this.present)) return;
    if (!isTyped || performance.now() - this.lastTyped > SourceHistory.pause) this.past.push(this.present);
    this.lastTyped = isTyped ? performance.now() : -Infinity;
    this.present = source;
    this.future = [];
  }

  undo() {
    this.shift(this.past, this.future);
  }

  redo() {
    this.shift(this.future, this.past);
  }

  /** @param {Source[]} from @param {Source[]} to */
  shift(from, to) {
    if (from.length === 0) return;
    to.push(this.present);
    this.present = from.pop();
    this.lastTyped = -Infinity;
  }
}
