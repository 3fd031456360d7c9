// The bar that shows a long job, and offers the best answer so far.

import { $, focusBoard, onClick, say } from "page/dom.js";
import * as game from "page/game.js";
import { bound, cancel, isAwaitedBy, settle } from "page/plans.js";
import { showAnswer } from "page/replay.js";
import { aside, events, opening } from "page/solver.js";

/** A job that ends sooner than this shows no progress. */
const QUIET_MS = 250;

const shownLane = () => [aside, opening].find(({ job }) => job && !job.isPaused && !job.isQuiet);

function show() {
  const job = shownLane()?.job;
  const wait = job ? job.since + QUIET_MS - performance.now() : 0;
  if (wait > 0) setTimeout(show, wait + 1);
  $("job").hidden = !job || wait > 0;
  if (!job) return;
  $("job-title").textContent = job.title;
  const least = job === opening.job ? Math.max(bound, job.bound) : job.bound;
  $("job-detail").textContent = least ? `At least ${least}` : "";
  $("settle").hidden = !job.most || job.key === "settle";
  $("settle").textContent = `Best so far: ${job.most}`;
}

/** Whether there was a job to stop. */
export function stopJob() {
  const lane = shownLane();
  if (!lane) return false;
  cancel();
  // The search for the optimum leaves a button that tells as much.
  say(lane === opening ? "" : "Stopped.");
  focusBoard();
  return true;
}

events.addEventListener("change", show);
onClick("cancel", stopJob);
onClick("settle", () => {
  const lane = shownLane();
  settle(lane === aside ? game.view : game.start, lane?.job?.most ?? 0);
  // A hint that is waiting gets the answer. Otherwise it is played.
  if (lane === opening && !isAwaitedBy("hint")) showAnswer();
  focusBoard();
});
