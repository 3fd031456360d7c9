// Plays the shortest answer on the board. The player's own game waits, untouched.

import { $, enable, field, mode, onClick, say, setMode } from "page/dom.js";
import { ask } from "page/engine.js";
import * as game from "page/game.js";
import { whyNot, wishFor } from "page/plans.js";
import * as stage from "page/stage.js";
import { clamp } from "page/ways.js";

const MOVE_MS = 600;
/** An answer that takes longer than this to come is announced, and waits to be asked for again. */
const PROMPT_MS = 15_000;
/** @type {Played[]} */
let plan = [];
let isProved = true;
/** @type {View} */
let view;
/** @type {number | undefined} */
let timer;

/** @type {(wanted: number) => void} */
function show(wanted) {
  const made = clamp(wanted, 0, plan.length);
  const next = ask("view", { progress: game.progress(plan.slice(0, made)) });
  stage.advance(view, next);
  view = next;
  stage.pieces.forEach((node, piece) => node.classList.toggle("moved", piece === plan[made - 1]?.piece));
  const which = isProved ? "shortest answer" : "best answer so far";
  const text = made ? `${made} of ${plan.length}: ${plan[made - 1].text}` : `The ${which} takes ${plan.length}.`;
  say(isProved ? text : `${text}\nIt is not proved shortest.`);
  field("scrub").value = `${made}`;
  enable("back", made > 0);
  enable("forward", made < plan.length);
  if (made === plan.length) pause();
}

function pause() {
  timer = void clearInterval(timer);
  $("pause").textContent = "Play";
}

/** @type {(wanted: number) => void} */
function seek(wanted) {
  pause();
  show(wanted);
}

function toggle() {
  if (timer) return pause();
  if (view.won) show(0);
  $("pause").textContent = "Pause";
  timer = setInterval(() => show(view.played.length + 1), MOVE_MS);
}

export function showAnswer() {
  const [askedAt, askedIn] = [performance.now(), game.view];
  wishFor("answer", game.start, (finding) => {
    if (mode() !== "play") return;
    if (!finding.plan) return say(whyNot(game.start), "bad");
    if (performance.now() - askedAt > PROMPT_MS || game.view !== askedIn)
      return say("The answer is ready. Press Answer to watch it.", "nudge");
    start(finding.plan, finding.proved);
  });
}

function leave() {
  game.resume();
  $("answer").focus();
}

/** @type {(found: Played[], proved: boolean) => void} */
function start(found, proved) {
  [plan, isProved] = [found, proved];
  if (!game.view.won) game.charge(2);
  setMode("replay");
  view = game.start;
  stage.draw(view.scene);
  field("scrub").max = `${plan.length}`;
  show(0);
  toggle();
  $("pause").focus();
}

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  ArrowLeft: () => seek(view.played.length - 1),
  ArrowRight: () => seek(view.played.length + 1),
  Home: () => seek(0),
  End: () => seek(plan.length),
  Escape: leave,
};

/** Whether a key was used.
 * @type {(event: KeyboardEvent) => boolean} */
export function replayKey({ key }) {
  KEYS[key]?.();
  return key in KEYS;
}

onClick("answer", showAnswer);
onClick("pause", toggle);
onClick("back", () => seek(view.played.length - 1));
onClick("forward", () => seek(view.played.length + 1));
onClick("leave-replay", leave);
$("scrub").oninput = () => seek(Number(field("scrub").value));
document.addEventListener("mode", pause);
