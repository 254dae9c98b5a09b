// Follows the script that emscripten has made.

/**
 * @typedef {{names: string[], texts: (string|Uint8Array)[], options: string[]}} Request
 * @typedef {{status: number, output: string, messages: string}} Reply
 * @typedef {(request: Request, onProgress: (bound: number, states: number, seconds: number) => void) => Reply} Call
 */

/**
 * Starts the solver with a memory of its own. Its functions are those of bindings.cpp.
 * @param {WebAssembly.Module} code
 * @returns {Promise<{run: Call, show: Call, decode: Call}>}
 */
function startEngine(code) {
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports, receive) => {
      WebAssembly.instantiate(code, imports).then((instance) => receive(instance, code)).catch(reject);
      return {};
    };
    createSolver({ instantiateWasm }).then(resolve, reject);
  });
}
