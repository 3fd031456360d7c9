// The Rust library again, in a worker, for what may take long. It does one job at a time.

import { $, field, onClick } from "page/dom.js";
import { compiled } from "page/engine.js";

/** A job that ends sooner than this shows no progress. */
const QUIET_MS = 250;
/** WebAssembly never gives memory back, so a worker that has grown past this is replaced. */
const MOST_IDLE_BYTES = 96 << 20;
const REHEARSALS = 24;
const SCRIPT = URL.createObjectURL(
  new Blob([$("glue").textContent, $("worker").textContent], { type: "text/javascript" }),
);

/** A job was ended before it had an answer. */
export class Cancelled extends Error {
  /** @param {boolean} isReplaced Whether the page has gone on to something else.
   * @param {number} bound No answer is shorter than this. */
  constructor(isReplaced, bound) {
    super(bound ? `Stopped. Any answer needs at least ${bound}.` : "Stopped.");
    this.isReplaced = isReplaced;
    this.bound = bound;
  }
}

let worker = startWorker();
/** Ends the job that is running, if there is one.
 * @type {((isReplaced: boolean) => void) | undefined} */
let abort;

/** @returns {Worker} */
function startWorker() {
  const started = new Worker(SCRIPT);
  started.postMessage({ kind: "start", module: compiled });
  return started;
}

/** @type {(kind: string, request: object) => string} */
const spell = (kind, request) => JSON.stringify({ ask: kind, ...request, mebibytes: Number(field("memory").value) });

/** A browser optimises code only once it has run for a while, and a 6x6 search is over sooner. So
 * a small board is solved a few times while the worker is idle.
 * @type {(board: Puzzle) => void} */
export function warmUp(board) {
  const requests = Array.from({ length: REHEARSALS }, (_, round) =>
    spell("solve", { progress: { ...board, steps: round % 2 === 0, played: [] } }),
  );
  worker.postMessage({ kind: "rehearse", requests });
}

export const isBusy = () => Boolean(abort);
export const drop = () => abort?.(true);
export const stop = () => abort?.(false);

/** Runs a job in place of the one that is running, for up to `seconds`.
 * @type {<K extends "solve" | "generate">(title: string, kind: K, request: Requests[K][0], seconds?: number) => Promise<Requests[K][1]>} */
export function run(title, kind, request, seconds) {
  drop();
  return new Promise((resolve, reject) => {
    const timers = [setTimeout(() => ($("job").hidden = false), QUIET_MS), seconds && setTimeout(stop, seconds * 1000)];
    let bound = 0;
    const finish = (/** @type {boolean} */ keepsWorker) => {
      timers.forEach((timer) => clearTimeout(timer));
      $("job").hidden = true;
      abort = undefined;
      worker.onmessage = worker.onerror = null;
      if (keepsWorker) return;
      worker.terminate();
      worker = startWorker();
    };
    const fail = (/** @type {Error} */ error) => {
      finish(false);
      reject(error);
    };
    abort = (isReplaced) => fail(new Cancelled(isReplaced, bound));
    worker.onerror = () => fail(new Error("The solver's worker did not start."));
    worker.onmessage = (/** @type {MessageEvent<WorkerReport>} */ { data }) => {
      if (data.kind === "fault") return fail(new Error(data.message));
      if (data.kind === "progress") {
        bound = data.bound;
        $("job-detail").textContent = `at least ${bound} · ${data.positions.toLocaleString("en")} positions`;
        return;
      }
      // The browser's profiler shows this, and so does the benchmark.
      performance.measure(kind, { end: performance.now(), duration: data.ms, detail: data.bytes });
      finish(data.bytes <= MOST_IDLE_BYTES);
      resolve(JSON.parse(data.reply));
    };
    $("job-title").textContent = title;
    $("job-detail").textContent = "";
    worker.postMessage({ kind: "run", request: spell(kind, request) });
  });
}

onClick("cancel", stop);
