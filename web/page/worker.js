"use strict";
// Runs searches and generators off the page's thread.
//
// After each report a search is suspended until the page says "go". So the page pauses it, with all
// its work in place, by saying nothing.

const REPORT_MS = 100;
let reportedAt = 0;
/** @type {WebAssembly.Memory} */
let memory;
/** @type {(() => void) | undefined} */
let goOn;

/** @type {(report: WorkerReport) => void} */
const tell = (report) => postMessage(report);

/** The engine calls this every thousand or so positions.
 * @returns {boolean} */
function isReportDue() {
  return performance.now() - reportedAt >= REPORT_MS;
}

/** @type {(bound: number, most?: number) => Promise<void>} */
async function report(bound, most) {
  reportedAt = performance.now();
  tell({ kind: "progress", bound, most });
  await new Promise((resolve) => (goOn = () => resolve(0)));
  reportedAt = performance.now();
}

/** Runs requests whose replies nobody wants, and lets a real one in between any two.
 * @type {(requests: string[]) => void} */
function rehearse([request, ...others]) {
  wasm_bindgen.ask(request);
  if (others.length) setTimeout(rehearse, 0, others);
}

onmessage = async (/** @type {MessageEvent<WorkerOrder>} */ { data }) => {
  if (data.kind === "start") return void ({ memory } = wasm_bindgen.initSync({ module: data.module }));
  if (data.kind === "rehearse") return void setTimeout(rehearse, 0, data.requests);
  if (data.kind === "go") return goOn?.();
  const start = (reportedAt = performance.now());
  try {
    const reply = await wasm_bindgen.work(data.request);
    tell({ kind: "reply", reply, ms: performance.now() - start, bytes: memory.buffer.byteLength });
  } catch (error) {
    const hasCrashed = error instanceof WebAssembly.RuntimeError;
    const message = hasCrashed
      ? "This puzzle is too large for the browser to solve."
      : /** @type {Error} */ (error).message;
    tell({ kind: "fault", message });
  }
};
