// Turns a drawing into a file in the ASCII format, and back. The solver's reader takes any text, but
// only a valid puzzle. This takes any drawing, but only in the one layout that it writes, and that the
// solver writes too.

const groundSymbols = { floor: "_", wall: "#", gate: "=" };

/** @param {Drawing} drawing @param {Side} side @returns {string[]} */
function gridLines({ ground, pieces }, side) {
  const longest = pieces.reduce((most, { name }) => Math.max(most, name.length), 1);
  const grid = ground.map((row) => row.map((one) => groundSymbols[one]));
  for (const piece of pieces) {
    for (const [row, column] of cellsOn(side, piece)) grid[row][column] = piece.name;
  }
  return grid.map((row) => row.map((cell) => cell.padStart(longest)).join(longest > 1 ? " " : ""));
}

/** @param {Drawing} drawing @returns {string} */
function textOf(drawing) {
  const pieces = [...drawing.pieces].sort((a, b) => compareCells(a.cells[0], b.cells[0]));
  const gatesUnder = (side) => pieces.flatMap((piece) => cellsOn(side, piece)).filter((cell) => drawing.groundAt(cell) === "gate");
  const underGoals = gatesUnder("goal");
  const hiddenGates = gatesUnder("start").filter((cell) => includes(underGoals, cell));
  const firstOfName = new Map([...pieces].reverse().map((piece) => [piece.name, piece]));
  const rule = (head, words, joint = " ") => (words.length > 0 ? [`${head} ${words.join(joint)}`] : []);
  const inWords = (place) => [place].flat().join(" ");
  const namesOf = (isSuch) => [...new Set(pieces.filter(isSuch).map((piece) => piece.name))];
  const rules = [
    ...["lengthwise", "interchangeable"].filter((word) => drawing[word]),
    ...rule("horizontal:", namesOf((piece) => !piece.axes.includes("v"))),
    ...rule("vertical:", namesOf((piece) => !piece.axes.includes("h"))),
    ...rule("tiles:", namesOf((piece) => firstOfName.get(piece.name) !== piece)),
    ...rule("gates:", hiddenGates.map(inWords), ", "),
    ...pieces.filter((piece) => cellsOn("goal", piece).length === 0)
      .flatMap(({ name, places }) => rule(`goal: ${name}`, places.map(inWords), " or ")),
    ...rule("metric:", drawing.metric === "step" ? [] : [drawing.metric]),
  ];
  const grids = ["start", "goal"].map((side) => gridLines(drawing, side));
  const paragraphs = [drawing.remarks, [`${drawing.width} ${drawing.height}`], ...grids, rules];
  return `${paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

/**
 * For a text in any other layout it gives nonsense, or throws.
 * @param {string} text
 * @returns {Drawing}
 */
function drawingFrom(text) {
  const paragraphs = text.trimEnd().split("\n\n").map((paragraph) => paragraph.split("\n"));
  const remarks = /^\d+ \d+$/.test(paragraphs[0][0]) ? [] : paragraphs.shift();
  const [[header], startLines, goalLines, rules = []] = paragraphs;
  const cellsIn = (line) => (line.length === parseInt(header) ? [...line] : line.trim().split(/ +/));
  const [start, goal] = [startLines.map(cellsIn), goalLines.map(cellsIn)];
  const rule = (head) => rules.find((line) => line.startsWith(`${head} `))?.slice(head.length + 1);
  const cellIn = (words) => words.split(" ").map(Number);
  const [horizontal, vertical, tiles] = ["horizontal:", "vertical:", "tiles:"].map((head) => new Set(rule(head)?.split(" ")));

  const drawing = Object.assign(new Drawing(start.length, start[0].length), {
    remarks,
    metric: rule("metric:") ?? "step",
    lengthwise: rules.includes("lengthwise"),
    interchangeable: rules.includes("interchangeable"),
  });
  const cells = cellsBetween([0, 0], [drawing.height - 1, drawing.width - 1]);
  const byName = new Map();
  for (const [row, column] of cells) {
    const name = start[row][column];
    if (name === groundSymbols.wall) drawing.ground[row][column] = "wall";
    if ([name, goal[row][column]].includes(groundSymbols.gate)) drawing.ground[row][column] = "gate";
    if (!/^[a-z\d]+$/i.test(name)) continue;
    if (!byName.has(name)) byName.set(name, []);
    const bearers = byName.get(name);
    if (bearers.length === 0 || tiles.has(name)) {
      const axes = (vertical.has(name) ? "" : "h") + (horizontal.has(name) ? "" : "v");
      const places = rule(`goal: ${name}`)?.split(" or ").map((place) => (/\d/.test(place) ? cellIn(place) : place));
      bearers.push({ name, cells: [], axes, places: places ?? [] });
      drawing.pieces.push(bearers.at(-1));
    }
    bearers.at(-1).cells.push([row, column]);
  }
  // A piece is first met at its anchor.
  for (const [row, column] of cells) byName.get(goal[row][column])?.pop()?.places.push([row, column]);
  drawing.cover(rule("gates:")?.split(", ").map(cellIn) ?? [], "gate");
  return drawing;
}

/**
 * Whether the reader would obey this line, which above a grid may be a caption, even in a comment.
 * @param {string} line
 */
function isRuleOrCaption(line) {
  return /^\s*(goal|horizontal|vertical|tiles|gates|empty|wall|metric)\s*:/i.test(line) ||
    /^\s*(lengthwise|interchangeable|freely)\s*(\/\/|$)/i.test(line) ||
    /^\W*((the|start|initial|goal|target|end|final|state|position|board|grid|configuration)\b\W*)+$/i.test(line);
}

/**
 * The drawing whose text this is, if any. In a full tray the reader would take 0 for the gap.
 * @param {Source} source
 * @returns {Drawing | null}
 */
function drawingWrittenAs(source) {
  try {
    const drawing = drawingFrom(source.text);
    const isMisread = source.hasGoalFile || drawing.remarks.some(isRuleOrCaption) ||
      (drawing.pieces.some(({ name }) => /^00?$/.test(name)) && !/[_=]/.test(gridLines(drawing, "start")));
    return textOf(drawing) === source.text && !isMisread ? drawing : null;
  } catch {
    return null;
  }
}

/**
 * The drawing of any valid puzzle, with its title and comments. Where there are no walls, # begins a
 * comment too.
 * @param {Source} source
 * @param {{ascii?: string, notes: string[]}} reply the solver's to -show
 * @returns {Drawing | null} null if the ASCII format cannot hold the puzzle
 */
function drawingReadAs(source, { ascii, notes }) {
  if (!ascii) return null;
  const comment = ascii.includes("#") ? /\/\/(.*)/ : /(?:\/\/|#)(.*)/;
  const remarks = source.files.flatMap(({ name, text }) => text.split(/\r\n?|\n/).flatMap((line, index) => {
    const isTitle = notes.some((note) => note.startsWith(`${name}:${index + 1}: `) && note.endsWith("is taken as a title"));
    if (isTitle) return [isRuleOrCaption(line) ? `// ${line}` : line];
    return comment.test(line) ? [`//${line.match(comment)[1]}`] : [];
  }));
  return Object.assign(drawingFrom(ascii), { remarks: remarks.filter((line) => !isRuleOrCaption(line)) });
}
