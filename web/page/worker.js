"use strict";
// Runs searches and generators off the page's thread. The first message is the engine's module, and
// each later one a request. The page cancels a request by ending the worker.

const PROGRESS_MS = 100;
let reportedAt = 0;
/** @type {WebAssembly.Memory} */
let memory;

/** @type {(report: WorkerReport) => void} */
const tell = (report) => postMessage(report);

/** The engine calls this every thousand or so positions.
 * @type {(bound: number, positions: number) => void} */
function reportProgress(bound, positions) {
  if (Date.now() - reportedAt < PROGRESS_MS) return;
  reportedAt = Date.now();
  tell({ kind: "progress", bound, positions });
}

onmessage = (/** @type {MessageEvent<WebAssembly.Module | string>} */ { data }) => {
  if (typeof data !== "string") return void ({ memory } = wasm_bindgen.initSync({ module: data }));
  reportedAt = Date.now();
  try {
    tell({ kind: "reply", reply: wasm_bindgen.ask(data), bytes: memory.buffer.byteLength });
  } catch (error) {
    const hasCrashed = error instanceof WebAssembly.RuntimeError;
    const message = hasCrashed ? "the solver crashed: the browser may have less memory than is set below" : /** @type {Error} */ (error).message;
    tell({ kind: "fault", message });
  }
};
