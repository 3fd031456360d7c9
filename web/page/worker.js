"use strict";
// Runs searches and generators off the page's thread. The page cancels one by ending the worker.

const PROGRESS_MS = 100;
let reportedAt = 0;
/** @type {WebAssembly.Memory} */
let memory;

/** @type {(report: WorkerReport) => void} */
const tell = (report) => postMessage(report);

/** The engine calls this every thousand or so positions.
 * @type {(bound: number, positions: number) => void} */
function reportProgress(bound, positions) {
  if (performance.now() - reportedAt < PROGRESS_MS) return;
  reportedAt = performance.now();
  tell({ kind: "progress", bound, positions });
}

/** Runs requests whose replies nobody wants, and lets a real one in between any two.
 * @type {(requests: string[]) => void} */
function rehearse([request, ...rest]) {
  reportedAt = Infinity;
  wasm_bindgen.ask(request);
  if (rest.length) setTimeout(rehearse, 0, rest);
}

onmessage = (/** @type {MessageEvent<WorkerOrder>} */ { data }) => {
  if (data.kind === "start") return void ({ memory } = wasm_bindgen.initSync({ module: data.module }));
  if (data.kind === "rehearse") return void setTimeout(rehearse, 0, data.requests);
  const start = (reportedAt = performance.now());
  try {
    const reply = wasm_bindgen.ask(data.request);
    tell({ kind: "reply", reply, ms: performance.now() - start, bytes: memory.buffer.byteLength });
  } catch (error) {
    const hasCrashed = error instanceof WebAssembly.RuntimeError;
    const message = hasCrashed
      ? "the solver crashed: the browser may have less memory than is set below"
      : /** @type {Error} */ (error).message;
    tell({ kind: "fault", message });
  }
};
