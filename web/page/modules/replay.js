// Plays the shortest answer on the board. The player's own game waits, untouched.

import { $, element, enable, field, mode, onClick, say, setMode } from "page/dom.js";
import { ask } from "page/engine.js";
import * as game from "page/game.js";
import { whyNot, wishFor } from "page/plans.js";
import * as stage from "page/stage.js";
import { ARROWS, clamp } from "page/ways.js";
import { state } from "page/store.js";

const MOVE_MS = 600;
/** An answer that takes longer than this to come is announced, and waits to be asked for again. */
const PROMPT_MS = 15_000;

/** @type {(wanted: number) => void} */
function show(wanted) {
  const { plan, isProved, view } = state.replay;
  const count = clamp(wanted, 0, plan.length);
  const next = ask("view", { progress: game.progress(plan.slice(0, count)) });
  state.replay.view = next;
  stage.advance(view);
  state.pieces.forEach((node, piece) => node.classList.toggle("moved", piece === plan[count - 1]?.piece));
  const which = isProved ? "shortest answer" : "best answer so far";
  const text = count ? `${count} of ${plan.length}: ${plan[count - 1].text}` : `The ${which} takes ${plan.length}.`;
  const onward = isRicochet() ? "\nTap the next target, or drag a robot to where it really is." : "";
  [...$("plan").children].forEach((node, index) => (node.ariaCurrent = `${index === count - 1}`));
  say(`${plan.length || !isRicochet() ? text : ""}${isProved ? "" : "\nIt is not proved shortest."}${onward}`.trim());
  field("scrub").value = `${count}`;
  enable("back", count > 0);
  enable("forward", count < plan.length);
  if (count === plan.length) pause();
}

export const isRicochet = () => state.start.scene.game === "ice" && Boolean(state.start.scene.table);
const made = () => state.replay.view.played.length;

export function pause() {
  if (state.replay) state.replay.timer = void clearInterval(state.replay.timer);
  $("pause").textContent = "Play";
}

/** @type {(wanted: number) => void} */
function seek(wanted) {
  pause();
  show(wanted);
}

function toggle() {
  if (state.replay.timer) return pause();
  if (state.replay.view.won) show(0);
  $("pause").textContent = "Pause";
  state.replay.timer = setInterval(() => show(made() + 1), MOVE_MS);
}

export function showAnswer() {
  const [askedAt, askedIn] = [performance.now(), state.view];
  wishFor("answer", state.start, (finding) => {
    if (mode() !== "play") return;
    if (!finding.plan) return say(whyNot(state.start), "bad");
    if (performance.now() - askedAt > PROMPT_MS || state.view !== askedIn)
      return say("The answer is ready. Press Answer to watch it.", "nudge");
    start(finding.plan, finding.proved);
  });
}

function leave() {
  game.resume();
  $("answer").focus();
}

/** @type {(found: Played[], proved: boolean) => void} */
export function start(found, proved) {
  pause();
  state.replay = { plan: found, isProved: proved, view: state.start };
  if (!state.view.won && found.length) game.charge(2);
  setMode("replay");
  stage.draw();
  const told = (isRicochet() ? found : []).map(
    ({ piece, way }) => `${stage.nameOf(state.start.scene, piece)} ${ARROWS[way]}`,
  );
  $("plan").replaceChildren(...told.map((text) => element("li", "", text)));
  field("scrub").max = `${found.length}`;
  show(0);
  toggle();
  $("pause").focus({ preventScroll: true });
}

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  ArrowLeft: () => seek(made() - 1),
  ArrowRight: () => seek(made() + 1),
  Home: () => seek(0),
  End: () => seek(Infinity),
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
onClick("back", () => seek(made() - 1));
onClick("forward", () => seek(made() + 1));
onClick("leave-replay", leave);
$("scrub").oninput = () => seek(Number(field("scrub").value));
document.addEventListener("mode", pause);
