// The sliding_block solver as a module for Node and for browsers. sliding_block(3) has an example.
{{solver.js}}
{{web/engine.js}}

const codeInBase64 = `
{{solver.wasm}}
`;

let engine = null;

/**
 * Does what the program does, for texts in memory. The search runs on the calling thread, so a page
 * should call this from a worker, or give a -time_limit.
 * @param {string|Uint8Array} puzzle the text of a puzzle's file
 * @param {(string|number)[]} options as on the command line, such as ["-output", "short"]
 * @param {?(string|Uint8Array)} goal the text of the second file, for blocks
 * @returns {Promise<Reply>} the exit status, standard output and standard error
 */
export async function run(puzzle, options = [], goal = null) {
  engine ??= fetch(`data:application/wasm;base64,${codeInBase64}`)
    .then((response) => response.arrayBuffer())
    .then((bytes) => WebAssembly.compile(bytes))
    .then(startEngine);
  const [names, texts] = goal === null ? [["puzzle"], [puzzle]] : [["puzzle.init", "puzzle.goal"], [puzzle, goal]];
  return (await engine).run({ names, texts, options: options.map(String) }, () => {});
}
