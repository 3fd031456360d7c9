// The game in progress: its puzzle, its moves, and the piece that the player has picked.
//
// A puzzle may have several games. Only a move, Undo or Restart changes one: a link starts another.

import { complain, mode, plural, say, setMode } from "page/dom.js";
import { ask, tryAsking } from "page/engine.js";
import { writeLink } from "page/link.js";
import * as stage from "page/stage.js";
import { all, amend, announce, find, keep, newId, on, standingOf, state, twinOf } from "page/store.js";

/** @type {(played?: Played[]) => Progress} */
export const progress = (played = state.view.played) => ({ ...state.puzzle, played: played.map((move) => move.text) });

/** What one move is called. */
export const unit = ({ game, steps } = state.puzzle) => (game === "ice" ? "move" : steps ? "step" : "slide");

/** The stars that help has cost in a game. An older game has them in its puzzle's standing. */
export const helpIn = (kept = state.kept) => kept.help ?? standingOf(kept.puzzle).help ?? 0;

/** Starts a new game of a puzzle in our own notation, or goes on with the kept game that has just these moves.
 * It throws the library's message and changes nothing.
 * @type {(wanted: Puzzle & {played?: string[]}, isNew?: boolean, facts?: Partial<KeptGame>) => void} */
export function open({ game, text, steps, played = [] }, isNew = true, facts = {}) {
  /** @type {KeptGame} */
  const fresh = { kind: "game", id: newId(), puzzle: { game, text, steps }, played, restarted: [], help: 0 };
  openKept(twinOf(fresh) ?? fresh, isNew, facts);
}

/** Every game is kept from when it is opened, with any new `facts` about it.
 * @type {(game: KeptGame, isNew?: boolean, facts?: Partial<KeptGame>) => void} */
export function openKept(game, isNew = true, facts = {}) {
  const wanted = { ...game, ...facts };
  const { puzzle } = wanted;
  const start = ask("view", { progress: { ...puzzle, played: [] } });
  const view = viewOf(wanted);
  const kept = find("game", game.id) && JSON.stringify(wanted) === JSON.stringify(game) ? game : keep(wanted);
  Object.assign(state, { kept, puzzle, start, view, selected: 0, isOwnMove: false });
  document.body.dataset.game = puzzle.game;
  // The link comes first, since the last one must stay in the history as it is.
  writeLink(progress(), { isNew });
  announce("puzzle");
  resume();
}

/** @type {(kept: KeptGame) => View} */
const viewOf = ({ puzzle, played }) =>
  ask("view", { progress: { ...puzzle, played: playable({ ...puzzle, played }) } });

/** As many of some moves as can be played. Once one cannot, no longer list can.
 * @type {(progress: Progress) => string[]} */
export function playable({ played, ...puzzle }) {
  const isLegal = (/** @type {number} */ count) =>
    Boolean(tryAsking("view", { progress: { ...puzzle, played: played.slice(0, count) } }));
  if (isLegal(played.length)) return played;
  let [good, bad] = [0, played.length];
  while (bad - good > 1) {
    const count = (good + bad) >> 1;
    if (isLegal(count)) good = count;
    else bad = count;
  }
  return played.slice(0, good);
}

/** The kept games of a puzzle. The first is the one with the most moves, and of those the latest.
 * @type {(puzzle: Puzzle) => KeptGame[]} */
export const gamesOf = ({ game, text }) =>
  all("game")
    .filter(({ puzzle }) => puzzle.game === game && puzzle.text === text)
    .sort((a, b) => b.played.length - a.played.length);

/** How a game stands, unless it is damaged.
 * @type {(kept: KeptGame) => View | undefined} */
export const peek = ({ puzzle, played }) => tryAsking("view", { progress: { ...puzzle, played } });

/** How long a game is, as it is counted.
 * @type {(kept: KeptGame) => string} */
export const lengthOf = (kept) => plural(peek(kept)?.count ?? kept.played.length, unit(kept.puzzle));

/** Opens a puzzle where the player left it, or afresh if all its games are won.
 * @type {(wanted: Puzzle, isNew?: boolean, facts?: Partial<KeptGame>) => void} */
export function reopen(wanted, isNew, facts) {
  const kept = gamesOf(wanted).find((each) => !peek(each)?.won);
  if (kept) openKept(kept, isNew, { ...facts, puzzle: wanted });
  else open(wanted, isNew, facts);
}

/** Notes where the player is, for the next visit.
 * @type {(draftId?: string) => void} */
export function markPlace(draftId) {
  const { puzzle, kept } = state;
  amend("place", `place ${puzzle.game}`, () => ({ puzzle, gameId: kept.id, draftId, changedAt: Date.now() }));
}

/** Takes the board back from the editor or the replay. */
export function resume() {
  setMode("play");
  markPlace();
  stage.draw();
  state.pieces.forEach((node, piece) => {
    Object.assign(node, { tabIndex: 0, role: "button" });
    node.addEventListener("focus", () => select(piece));
  });
  show(state.view);
  followOtherTab();
}

/** @type {(next: View) => void} */
function show(next) {
  const before = state.view;
  state.view = next;
  stage.advance(before);
  say("");
  select(stage.nameOf(next.scene, state.selected) ? state.selected : 0);
  announce("position");
  writeLink(progress());
}

/** Keeps the game with some changes.
 * @type {(changes: Partial<KeptGame>) => void} */
function change(changes) {
  const { id } = state.kept;
  state.kept = keep({ ...state.kept, ...changes });
  if (state.kept.id !== id) markPlace();
}

/** Shows a position that the player has brought about, and keeps it.
 * @type {(next: View, options?: {isMove?: boolean, restarted?: string[][]}) => void} */
function goTo(next, { isMove = false, restarted = state.kept.restarted } = {}) {
  state.isOwnMove = isMove;
  change({ played: progress(next.played).played, restarted });
  show(next);
}

/** Shows the moves that another tab has made in this game. */
function followOtherTab() {
  const latest = find("game", state.kept.id);
  if (mode() !== "play" || !latest || latest.lineage?.[0] === state.kept.lineage?.[0]) return;
  if (latest.puzzle.steps !== state.puzzle.steps) return openKept(latest, false);
  Object.assign(state, { kept: latest, isOwnMove: false });
  show(viewOf(latest));
}

/** Goes on with the same moves under other rules. What help has cost comes along.
 * @type {(puzzle: Puzzle) => void} */
export function switchTo(puzzle) {
  const { name, level } = state.kept;
  if (puzzle.text === state.puzzle.text) return openKept(state.kept, false, { puzzle, help: helpIn() });
  const help = Math.max(
    helpIn(),
    ...gamesOf(puzzle)
      .filter((each) => !peek(each)?.won)
      .map(helpIn),
  );
  open({ ...puzzle, played: playable({ ...progress(), ...puzzle }) }, true, { name, level, help });
}

/** @type {(piece: number) => void} */
export function select(piece) {
  state.selected = piece;
  state.pieces.forEach((node, each) => (node.ariaPressed = `${each === piece}`));
  announce("selection");
}

/** Plays a move, or shows why the library will not.
 * @type {(move: Move) => void} */
export function play(move) {
  if (state.view.won) return;
  try {
    const next = ask("view", { progress: progress(), next: move });
    state.selected = move.piece;
    goTo(next, { isMove: true });
  } catch (error) {
    stage.shake(move.piece);
    complain(error);
  }
}

export const canUndo = () => state.view.played.length + state.kept.restarted.length > 0;

export function undo() {
  const { kept, view } = state;
  if (!canUndo()) return;
  state.selected = view.played.at(-1)?.piece ?? state.selected;
  if (view.played.length) return goTo(ask("view", { progress: progress(view.played.slice(0, -1)) }));
  goTo(viewOf({ ...kept, played: kept.restarted.at(-1) ?? [] }), { restarted: kept.restarted.slice(0, -1) });
}

/** After a win, it starts another game, in which no help has been given yet. */
export function restart() {
  const { puzzle, name, level, restarted } = state.kept;
  if (!state.view.played.length) return;
  if (state.view.won) open(puzzle, false, { name, level });
  else goTo(state.start, { restarted: [...restarted, progress().played] });
}

/** Help costs up to so many stars in this game.
 * @type {(stars: number) => void} */
export function charge(stars) {
  if (stars > helpIn()) change({ help: stars });
  announce("finding");
}

on("items", followOtherTab);
