// The game in progress: its puzzle, its moves, and the piece that the player has picked.

import { complain, say, setMode } from "page/dom.js";
import { ask } from "page/engine.js";
import { writeLink } from "page/link.js";
import * as stage from "page/stage.js";
import { record, save, standingOf } from "page/store.js";

/** @type {Puzzle} */
export let puzzle;
/** @type {View} */
export let view;
/** The puzzle before any move.
 * @type {View} */
export let start;
export let selected = 0;
/** Whether the player made the last move here. A win that came in a link earns nothing. */
export let isOwnMove = false;
/** The games that were given up by Restart, which Undo brings back.
 * @type {Played[][]} */
let restarted = [];

/** Tells of a new `puzzle`, of each new `position`, of each new `finding` about one, and of each new `selection`. */
export const events = new EventTarget();

/** @type {(played?: Played[]) => Progress} */
export const progress = (played = view.played) => ({ ...puzzle, played: played.map((move) => move.text) });

/** What one move is called. */
export const unit = () => (puzzle.game === "ice" ? "move" : puzzle.steps ? "step" : "slide");

/** Starts a puzzle in our own notation, or throws the library's message and changes nothing.
 * @type {(wanted: Puzzle & {played?: string[]}, isNew?: boolean) => void} */
export function open({ game, text, steps, played = [] }, isNew = true) {
  view = ask("view", { progress: { game, text, steps, played } });
  puzzle = { game, text, steps };
  start = played.length ? ask("view", { progress: progress([]) }) : view;
  document.body.dataset.game = game;
  selected = 0;
  restarted = [];
  isOwnMove = false;
  save((saved) => (saved.recent = [puzzle, ...saved.recent.filter((other) => other.game !== game)]));
  if (played.length) record(puzzle, { played });
  // The link comes first, since the last one must stay in the history as it is.
  writeLink(progress(), { isNew });
  events.dispatchEvent(new Event("puzzle"));
  resume();
}

/** As many of some moves as can be played. Once one cannot, no longer list can.
 * @type {(progress: Progress) => string[]} */
export function playable({ played, ...wanted }) {
  let [good, bad] = [0, played.length + 1];
  while (bad - good > 1) {
    const count = (good + bad) >> 1;
    try {
      ask("view", { progress: { ...wanted, played: played.slice(0, count) } });
      good = count;
    } catch {
      bad = count;
    }
  }
  return played.slice(0, good);
}

/** Opens a puzzle where the player left it.
 * @type {(wanted: Puzzle, isNew?: boolean) => void} */
export const reopen = (wanted, isNew) =>
  open({ ...wanted, played: playable({ ...wanted, played: standingOf(wanted).played ?? [] }) }, isNew);

/** Takes the board back from the editor or the replay. */
export function resume() {
  setMode("play");
  // Robots that have drowned are drawn too, since an undo may bring them back.
  stage.draw(start.scene);
  stage.pieces.forEach((node, piece) => {
    Object.assign(node, { tabIndex: 0, role: "button" });
    node.addEventListener("focus", () => select(piece));
  });
  show(view);
}

/** @type {(next: View) => void} */
function show(next) {
  stage.advance(view, next);
  view = next;
  say("");
  select(stage.nameOf(view.scene, selected) ? selected : 0);
  events.dispatchEvent(new Event("position"));
  writeLink(progress());
}

/** Shows a position that the player has brought about, and keeps it.
 * @type {(next: View, isMove?: boolean) => void} */
function goTo(next, isMove = false) {
  isOwnMove = isMove;
  record(puzzle, { played: progress(next.played).played });
  show(next);
}

/** @type {(piece: number) => void} */
export function select(piece) {
  selected = piece;
  stage.pieces.forEach((node, each) => (node.ariaPressed = `${each === piece}`));
  events.dispatchEvent(new Event("selection"));
}

/** Plays a move, or shows why the library will not.
 * @type {(move: Move) => void} */
export function play(move) {
  if (view.won) return;
  try {
    const next = ask("view", { progress: progress(), next: move });
    selected = move.piece;
    goTo(next, true);
  } catch (error) {
    stage.shake(move.piece);
    complain(error);
  }
}

export const canUndo = () => view.played.length + restarted.length > 0;

export function undo() {
  if (!canUndo()) return;
  selected = view.played.at(-1)?.piece ?? selected;
  const played = view.played.length ? view.played.slice(0, -1) : restarted.pop();
  goTo(ask("view", { progress: progress(played) }));
}

/** After a win, it is a new attempt, for which no help has been given yet. */
export function restart() {
  if (!view.played.length) return;
  if (view.won) record(puzzle, { help: 0 });
  restarted.push(view.played);
  goTo(start);
}

/** Help costs up to so many stars in this attempt.
 * @type {(stars: number) => void} */
export function charge(stars) {
  record(puzzle, { help: Math.max(stars, standingOf(puzzle).help ?? 0) });
  events.dispatchEvent(new Event("finding"));
}
