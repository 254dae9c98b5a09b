// Runs in a worker, after the script that emscripten has made. It answers one request, and reports
// the progress of a search meanwhile.

onmessage = async ({ data: { code, call, request } }) => {
  try {
    const instantiateWasm = (imports, receive) => {
      const instance = new WebAssembly.Instance(code, imports);
      receive(instance, code);
      return instance.exports;
    };
    const solver = await createSolver({ instantiateWasm });
    postMessage({ reply: solver[call](request, (progress) => postMessage({ progress })) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
