// Puts requests to the solver (bindings.cpp). Each gets a worker of its own, because ending the worker
// is the only way to stop a search at once, and to give its memory back.
//
// A source is a puzzle as the command line gives it: {files: [{name, text}], options: [word]}.

const exitCodes = { yes: 0, no: 1, gaveUp: 3 };

class Solver {
  // WebAssembly cannot use much more than a gibibyte, and a phone closes a page that asks for that.
  static memoryLimit = matchMedia("(pointer: coarse)").matches ? "256M" : "1G";

  constructor() {
    this.script = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));
    this.code = fetch(`data:application/wasm;base64,${byId("wasm").textContent}`)
      .then((response) => response.arrayBuffer())
      .then((bytes) => WebAssembly.compile(bytes));
  }

  // Gives the reply, with its messages as `notes`. It throws the solver's message for bad input, and the
  // signal's reason if that cancels it.
  async ask(call, files, options, { signal, onProgress } = {}) {
    const request = { names: files.map(({ name }) => name), texts: files.map(({ text }) => text), options };
    const code = await this.code.catch((error) => {
      throw new Error(`This browser cannot run the solver; try a newer one. (${error})`);
    });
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
    const lines = [...reply.messages.split("\n"), reply.advice].filter(Boolean);
    const notes = lines.map((line) => line.replace(/^sliding_block: /, ""));
    if (!Object.values(exitCodes).includes(reply.status)) throw new Error(notes.findLast((note) => !note.startsWith("-help")));
    return { ...reply, notes };
  }

  show({ files, options }, output, signal) {
    return this.ask("show", files, [...options, "-show", "-output", output], { signal });
  }

  // A file that a person has opened. Only a little more is read of it than the solver would take.
  async decode(file) {
    const text = new Uint8Array(await file.slice(0, 33 << 20).arrayBuffer());
    return { name: file.name, text: (await this.ask("decode", [{ name: file.name, text }], [])).output };
  }

  // Searches from the position after these moves, in the short notation: for the fewest moves, and if
  // the time or the memory is too little for that, for any solution. Gives {moves, isFewest, lowerBound},
  // or {reason} if there is no solution. Throws if it gives up.
  async solve({ files, options }, after, seconds, { signal, onProgress }) {
    let lowerBound = 0;
    const search = (isAny) => {
      const aim = isAny ? ["-any"] : ["-time_limit", seconds];
      onProgress({ isAny, seconds: 0 });
      const more = ["-after", after, ...aim, "-memory_limit", Solver.memoryLimit, "-output", "json"];
      return this.ask("run", files, [...options, ...more], {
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
