// The puzzle as text, with the options for reading it. The form on the first view holds it, however it
// was chosen, and the address holds a copy. Links that people have shared must keep their meaning, so
// a field of that form may be added but never renamed.

class SourceForm {
  static optionNames = ["metric", "goal", "blocks", "lengthwise", "interchangeable"];

  constructor() {
    this.form = byId("choose");
    this.fields = this.form.elements;
  }

  // The values of the fields that are filled in, by name.
  get values() {
    return new URLSearchParams([...new FormData(this.form)].filter(([, value]) => value !== ""));
  }

  set values(values) {
    for (const field of this.form.querySelectorAll("[name]")) {
      if (field.type === "checkbox") field.checked = values.has(field.name);
      else field.value = values.get(field.name) ?? "";
    }
    byId("second").open = values.has("goal_text");
    byId("options").open ||= this.options.length > 0;
  }

  get isEmpty() {
    return this.fields.text.value.trim() === "";
  }

  get files() {
    const { text, name, goal_text: goalText, goal_name: goalName } = this.fields;
    if (goalText.value.trim() === "") return [{ name: name.value || "puzzle.txt", text: text.value }];
    return [
      { name: name.value || "puzzle.init", text: text.value },
      { name: goalName.value || "puzzle.goal", text: goalText.value },
    ];
  }

  // As on the command line.
  get options() {
    const { values } = this;
    return SourceForm.optionNames.filter((name) => values.has(name)).flatMap((name) =>
      this.fields[name].type === "checkbox" ? [`-${name}`] : [`-${name}`, values.get(name)]);
  }

  // One file, or a start and its goal. The options are those of another puzzle, so they go.
  load([first, second], options = {}) {
    const goal = second && { goal_name: second.name, goal_text: second.text };
    this.values = new URLSearchParams({ name: first.name, text: first.text, ...goal, ...options });
  }

  loadGoal({ name, text }) {
    this.fields.goal_name.value = name;
    this.fields.goal_text.value = text;
    byId("second").open = true;
  }

  // Returns whether the text is a link to a puzzle. Each person's copy of the page may lie elsewhere, so
  // all before the # is ignored.
  loadLink(link) {
    const values = new URLSearchParams(link.trim().match(/^\S*#(\S+)$/)?.[1]);
    if (values.has("text")) this.values = values;
    return values.has("text");
  }
}

// The files that assemble.sh has put into the page, as a map from each puzzle's name to its files.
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
