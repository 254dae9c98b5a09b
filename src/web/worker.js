// Runs in a worker, after engine.js. It answers one request, and reports the progress of a search
// meanwhile.

onmessage = async ({ data: { code, call, request } }) => {
  try {
    const report = (bound, states, seconds) => postMessage({ progress: { bound, states, seconds } });
    postMessage({ reply: (await startEngine(code))[call](request, report) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
