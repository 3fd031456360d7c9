// The game in progress: its puzzle, its moves, and the piece that the player has picked.

import { complain, say, setMode } from "page/dom.js";
import { ask } from "page/engine.js";
import { writeLink } from "page/link.js";
import * as stage from "page/stage.js";

/** @type {Puzzle} */
export let puzzle;
/** @type {View} */
export let view;
/** The puzzle before any move.
 * @type {View} */
export let start;
export let selected = 0;

/** Tells of a new `puzzle`, of each new `position`, and of each new `selection`. */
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
  // The link comes first, since the last one must stay in the history as it is.
  writeLink(progress(), { isNew });
  events.dispatchEvent(new Event("puzzle"));
  resume();
}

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
    show(next);
  } catch (error) {
    stage.shake(move.piece);
    complain(error);
  }
}

export function undo() {
  const last = view.played.at(-1);
  if (!last) return;
  selected = last.piece;
  show(ask("view", { progress: progress(view.played.slice(0, -1)) }));
}

export const restart = () => show(start);
