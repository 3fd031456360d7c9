// The Rust library again, in workers, for what may take long.

import { $ } from "page/dom.js";
import { compiled } from "page/engine.js";

/** WebAssembly never gives memory back, so a worker that has grown past this is replaced. */
const MOST_IDLE_BYTES = 96 << 20;
const REHEARSALS = 24;
const CAN_PAUSE = "SuspendError" in WebAssembly;
const { deviceMemory = 0 } = /** @type {{deviceMemory?: number}} */ (navigator);
const MEBIBYTES = deviceMemory >= 8 ? 1024 : 256;
const SCRIPT = URL.createObjectURL(
  new Blob([$("glue").textContent, $("worker").textContent], { type: "text/javascript" }),
);

/** A job in progress. `key` is its owner's name for it, and `isQuiet` keeps it off the screen.
 * @typedef {{key: string, title: string, isQuiet?: boolean}} Label
 * @typedef {Label & {bound: number, most?: number, isPaused: boolean, since: number, timer?: number,
 *   isWaiting?: boolean, end: (reply: any, keepsWorker: boolean) => void}} Job */

/** Tells of each `change` to a job. */
export const events = new EventTarget();
const changed = () => events.dispatchEvent(new Event("change"));
/** @type {(kind: string, request: object) => string} */
const spell = (kind, request) => JSON.stringify({ ask: kind, ...request, mebibytes: MEBIBYTES });

/** A worker, which does one job at a time. */
class Lane {
  /** @type {Job | undefined} */
  job;
  /** @type {Worker | undefined} */
  #worker;

  /** @type {(order: WorkerOrder) => Worker} */
  #send(order) {
    if (!this.#worker) (this.#worker = new Worker(SCRIPT)).postMessage({ kind: "start", module: compiled });
    this.#worker.postMessage(order);
    return this.#worker;
  }

  /** A browser optimises code only once it has run for a while, and a 6x6 search is over sooner. So
   * a small board is solved a few times while the worker is idle.
   * @param {Puzzle} board */
  warmUp(board) {
    const requests = Array.from({ length: REHEARSALS }, (_, round) =>
      spell("solve", { progress: { ...board, steps: round % 2 === 0, played: [] } }),
    );
    this.#send({ kind: "rehearse", requests });
  }

  /** Runs a job in place of the last. One that is dropped gives `undefined`.
   * @template {keyof Jobs} K
   * @param {Label} label
   * @param {K} kind
   * @param {Jobs[K][0]} request
   * @returns {Promise<Jobs[K][1] | undefined>} */
  run(label, kind, request) {
    this.drop();
    const worker = this.#send({ kind: "run", request: spell(kind, request) });
    return new Promise((resolve, reject) => {
      /** @type {Job["end"]} */
      const end = (reply, keepsWorker) => {
        clearTimeout(job.timer);
        this.job = undefined;
        worker.onmessage = worker.onerror = null;
        if (!keepsWorker) this.#worker = void worker.terminate();
        (reply instanceof Error ? reject : resolve)(reply);
        changed();
      };
      /** @type {Job} */
      const job = (this.job = { ...label, bound: 0, isPaused: false, since: performance.now(), end });
      worker.onerror = () => end(new Error("The solver did not start."), false);
      worker.onmessage = (/** @type {MessageEvent<WorkerReport>} */ { data }) => {
        if (data.kind === "fault") return end(new Error(data.message), false);
        if (data.kind === "progress") {
          Object.assign(job, { bound: data.bound, most: data.most, isWaiting: job.isPaused });
          if (!job.isPaused) this.#send({ kind: "go" });
          return changed();
        }
        // The browser's profiler shows this, and so does the benchmark.
        performance.measure(kind, { end: performance.now(), duration: data.ms, detail: data.bytes });
        end(JSON.parse(data.reply), data.bytes <= MOST_IDLE_BYTES);
      };
      changed();
    });
  }

  drop() {
    this.job?.end(undefined, false);
  }

  /** Pauses a search, or lets it go on, with no limit of time. Where it cannot be paused, it ends.
   * @param {boolean} isPaused */
  setPaused(isPaused) {
    const { job } = this;
    clearTimeout(job?.timer);
    if (!job || job.isPaused === isPaused) return;
    if (!CAN_PAUSE) return this.drop();
    if (job.isWaiting) this.#send({ kind: "go" });
    Object.assign(job, { isPaused, isWaiting: false });
    changed();
  }

  /** @param {number} seconds */
  pauseAfter(seconds) {
    if (this.job) this.job.timer = setTimeout(() => this.setPaused(true), seconds * 1000);
  }
}

/** Searches from the start of the puzzle, which may take very long and must not be disturbed. */
export const opening = new Lane();
/** Does all else: hints, the editor's reviews, and generating. */
export const aside = new Lane();
