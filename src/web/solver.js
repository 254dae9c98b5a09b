// Puts requests to the solver (bindings.cpp). Each gets a worker of its own, because ending the worker
// is the only way to stop a search at once, and to give its memory back.

const exitCodes = { yes: 0, no: 1, gaveUp: 3 };

/** @param {string} messages the solver's standard error @returns {string[]} */
function notesIn(messages) {
  return messages.split("\n").map((line) => line.replace(/^sliding_block: /, "")).filter((note) => note && !note.startsWith("-help"));
}

class Solver {
  // WebAssembly cannot use much more than a gibibyte, and a phone closes a page that asks for that.
  static memoryLimit = matchMedia("(pointer: coarse)").matches ? "256M" : "1G";

  constructor() {
    this.script = URL.createObjectURL(new Blob([byId("engine").textContent, byId("worker").textContent], { type: "text/javascript" }));
    this.code = fetch(`data:application/wasm;base64,${byId("wasm").textContent}`)
      .then((response) => response.arrayBuffer())
      .then((bytes) => WebAssembly.compile(bytes))
      .catch((error) => {
        throw new Error(`This browser cannot run the solver; try a newer one. (${error})`);
      });
  }

  /** @returns {Promise<{run: Call}>} a solver on this thread, for work that takes no time */
  nearby() {
    return (this.engine ??= this.code.then(startEngine));
  }

  // Gives the reply, with its messages as `notes`. It throws the solver's message for bad input, and the
  // signal's reason if that cancels it.
  async ask(call, files, options, { signal, onProgress } = {}) {
    const request = { names: files.map(({ name }) => name), texts: files.map(({ text }) => text), options };
    const code = await this.code;
    signal?.throwIfAborted();
    const worker = new Worker(this.script);
    const reply = await new Promise((resolve, reject) => {
      const fail = (cause) => reject(new Error(`The solver has stopped: ${cause}`));
      signal?.addEventListener("abort", () => reject(signal.reason));
      worker.onerror = (event) => fail(event.message);
      worker.onmessage = ({ data }) => {
        if (data.progress) onProgress?.(data.progress);
        else if (data.reply) resolve(data.reply);
        else fail(data.failure);
      };
      worker.postMessage({ code, call, request });
    }).finally(() => worker.terminate());
    const notes = notesIn(`${reply.messages}\n${reply.advice ?? ""}`);
    if (!Object.values(exitCodes).includes(reply.status)) throw new Error(notes.at(-1));
    return { ...reply, notes };
  }

  /** @param {Source} source @param {string[]} options @param {AbortSignal} [signal] */
  show({ files }, options, signal) {
    return this.ask("show", files, [...options, "-show"], { signal });
  }

  /** @param {Source} source @param {AbortSignal} signal @returns {Promise<string>} the page of -explain */
  async explain({ files }, signal) {
    const options = ["-explain", "-memory_limit", Solver.memoryLimit, "-output", "html"];
    const { output, notes } = await this.ask("run", files, options, { signal });
    if (!output) throw new Error(`The solver ${notes.find((note) => note.startsWith("gave up"))}.`);
    return output;
  }

  // A file that a person has opened. Only a little more is read of it than the solver would take.
  async decode(file) {
    const text = new Uint8Array(await file.slice(0, 33 << 20).arrayBuffer());
    return { name: file.name, text: (await this.ask("decode", [{ name: file.name, text }], [])).output };
  }

  // Searches from the position after these moves, in the short notation: for the fewest moves, and if
  // the time or the memory is too little for that, for any solution. Gives {moves, isFewest, lowerBound},
  // or {reason} if there is no solution. Throws if it gives up.
  async solve({ files }, after, seconds, { signal, onProgress }) {
    let lowerBound = 0;
    const search = (isAny) => {
      const aim = isAny ? ["-any"] : ["-time_limit", seconds];
      onProgress({ isAny, seconds: 0 });
      const options = ["-after", after, ...aim, "-memory_limit", Solver.memoryLimit, "-output", "json"];
      return this.ask("run", files, options, {
        signal,
        onProgress: (progress) => {
          lowerBound = Math.max(lowerBound, progress.bound);
          onProgress({ ...progress, isAny });
        },
      });
    };
    const exact = await search(false);
    const last = exact.status === exitCodes.gaveUp ? await search(true) : exact;
    if (last.status === exitCodes.gaveUp)
      throw new Error(`The solver ${last.notes.find((note) => note.startsWith("gave up"))}.`);
    const { moves, proved_fewest: isProved, reason } = JSON.parse(last.output);
    if (last.status === exitCodes.no) return { reason };
    return { moves, lowerBound, isFewest: isProved || moves.length === lowerBound };
  }
}
