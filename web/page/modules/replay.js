// Plays the shortest answer on the board. The player's own game waits, untouched.

import { $, enable, field, mode, onClick, say, setMode } from "page/dom.js";
import { ask } from "page/engine.js";
import * as game from "page/game.js";
import { explain, planFromStart } from "page/plans.js";
import * as stage from "page/stage.js";
import { clamp } from "page/ways.js";

const MOVE_MS = 600;
/** @type {Played[]} */
let plan = [];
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
  say(made ? `${made} of ${plan.length}: ${plan[made - 1].text}` : `The shortest answer takes ${plan.length}.`);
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

async function start() {
  const found = await planFromStart().catch(explain);
  if (found === null) say("This puzzle has no solution.", "bad");
  if (!found || mode() !== "play") return;
  plan = found;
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
  Escape: game.resume,
};

/** Whether a key was used.
 * @type {(event: KeyboardEvent) => boolean} */
export function replayKey({ key }) {
  KEYS[key]?.();
  return key in KEYS;
}

onClick("answer", start);
onClick("pause", toggle);
onClick("back", () => seek(view.played.length - 1));
onClick("forward", () => seek(view.played.length + 1));
onClick("leave-replay", game.resume);
$("scrub").oninput = () => seek(Number(field("scrub").value));
document.addEventListener("mode", pause);
