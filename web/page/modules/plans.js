// Shortest answers: the optimum of the puzzle, and the way on from each position that was asked about.

import { complain } from "page/dom.js";
import { events, progress, start, view } from "page/game.js";
import { Cancelled, drop, isBusy, run } from "page/solver.js";

/** A search that nobody asked for gives up after this long, to spare the battery. */
const UNASKED_SECONDS = 30;

/** By the text of a position. `null` is a proof that there is no way.
 * @type {Map<string, Played[] | null>} */
const known = new Map();
/** What is proved of the optimum, if its search was stopped.
 * @type {number | undefined} */
export let provedBound;
/** The search that is running, and its position.
 * @type {{position: string, plan: Promise<Played[] | null>} | undefined} */
let running;

/** A shortest answer to the puzzle, if it is known. */
export const optimum = () => known.get(start.position);

/** @type {(played: Played[], position: string, seconds?: number) => Promise<Played[] | null>} */
async function search(played, position, seconds) {
  const isStart = position === start.position;
  if (isStart) provedBound = undefined;
  events.dispatchEvent(new Event("optimum"));
  try {
    const title = isStart ? "Finding the shortest answer" : "Finding a hint";
    const { plan } = await run(title, "solve", { progress: progress(played) }, seconds);
    known.set(position, plan);
    return plan;
  } catch (error) {
    const isReplaced = error instanceof Cancelled && error.isReplaced;
    if (isStart && !isReplaced) provedBound = error instanceof Cancelled ? error.bound : 0;
    throw error;
  } finally {
    // By then, whatever has taken this job's place has started.
    setTimeout(findOptimum);
  }
}

/** @type {(played: Played[], position: string, seconds?: number) => Promise<Played[] | null>} */
async function planFrom(played, position, seconds) {
  const plan = known.get(position);
  if (plan !== undefined) return plan;
  if (running?.position !== position) running = { position, plan: search(played, position, seconds) };
  const mine = running;
  try {
    return await mine.plan;
  } finally {
    if (running === mine) running = undefined;
    events.dispatchEvent(new Event("optimum"));
  }
}

export const planFromHere = () => planFrom(view.played, view.position);
export const planFromStart = () => planFrom([], start.position);

/** Shows why a job ended without an answer, unless the player has gone on to something else.
 * @type {(error: unknown) => void} */
export function explain(error) {
  if (!(error instanceof Cancelled && error.isReplaced)) complain(error);
}

/** Looks for the optimum whenever the worker has nothing else to do. */
export function findOptimum() {
  if (known.has(start.position) || provedBound !== undefined || isBusy()) return;
  planFrom([], start.position, UNASKED_SECONDS).catch((error) => error instanceof Cancelled || complain(error));
}

/** The position that was shown before this one, and how many moves had led to it. */
let before = "";
let madeBefore = 0;

events.addEventListener("puzzle", () => {
  drop();
  known.clear();
  running = provedBound = undefined;
  findOptimum();
});

// A player who follows a shortest answer needs no new search.
events.addEventListener("position", () => {
  const [first, ...rest] = known.get(before) ?? [];
  const isFollowed = first && view.played.length === madeBefore + 1 && first.text === view.played[madeBefore].text;
  if (isFollowed) known.set(view.position, rest);
  before = view.position;
  madeBefore = view.played.length;
});
