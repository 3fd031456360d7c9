// The board on the screen, for either game, whether it is being played, replayed or edited.
// Nobody tells it what to draw: it shows what the store holds for the mode that the page is in.

import { $, mode } from "page/dom.js";
import { icePainter } from "page/ice-board.js";
import { rushPainter } from "page/rush-board.js";
import { state } from "page/store.js";

const isCalm = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(scene: Scene) => Painter<any>} */
const painterOf = (scene) => (scene.game === "rush" ? rushPainter : icePainter);

/** A small picture of a scene.
 * @type {(scene: Scene) => SVGElement} */
export const thumbnail = (scene) => painterOf(scene).thumbnail(scene);

const shownView = () => (mode() === "replay" ? state.replay.view : state.view);
const shownScene = () => (mode() === "edit" ? (state.editor.preview ?? state.editor.draft.scene) : shownView().scene);

/** Draws the board afresh. */
export function draw() {
  // Robots that have drowned are drawn too, since an undo may bring them back.
  const scene = mode() === "edit" ? shownScene() : state.start.scene;
  const painter = painterOf(scene);
  const sizes = { columns: scene.width, rows: scene.height, margin: painter.margin };
  for (const [name, cells] of Object.entries(sizes)) $("stage").style.setProperty(`--${name}`, `${cells}`);
  const pieces = painter.pieces(scene);
  state.pieces = pieces;
  pieces.forEach((node, piece) => (node.dataset.piece = `${piece}`));
  $("ground").replaceChildren(...painter.ground(scene));
  $("pieces").replaceChildren(...pieces.values());
  place();
}

function place() {
  painterOf(shownScene()).place(shownScene(), state.pieces);
  nudge();
}

/** Goes on from the last view of this puzzle, and shows the move if they are one apart.
 * @type {(from: View) => void} */
export function advance(from) {
  const to = shownView();
  place();
  const gained = to.played.length - from.played.length;
  const { motion, played } = gained > 0 ? to : from;
  const node = state.pieces.get(played[played.length - 1]?.piece);
  if (Math.abs(gained) === 1 && motion && node && !isCalm.matches)
    painterOf(to.scene).animate?.(motion, node, gained < 0);
}

/** Points at a piece, and with `after` also shows the move that leads there. With neither, clears that.
 * @type {(move?: Move, after?: View) => void} */
export function nudge(move, after) {
  const scene = shownScene();
  state.pieces.forEach((node, piece) => node.classList.toggle("hinted", piece === move?.piece));
  $("preview").replaceChildren(...(move && after ? [painterOf(scene).preview(after, scene, move)] : []));
}

/** Shakes a piece that cannot go where it was sent.
 * @type {(piece: number) => void} */
export function shake(piece) {
  if (!isCalm.matches) state.pieces.get(piece)?.animate({ rotate: ["0deg", "-3deg", "3deg", "0deg"] }, 180);
}

/** Where a pointer is, in cells.
 * @type {(event: PointerEvent) => Point} */
export function placeOf({ clientX, clientY }) {
  const { left, top, width, height } = $("grid").getBoundingClientRect();
  const shown = shownScene();
  return [((clientX - left) / width) * shown.width, ((clientY - top) / height) * shown.height];
}

/** What the player calls a piece.
 * @type {(scene: Scene, piece: number) => string} */
export const nameOf = (scene, piece) =>
  scene.game === "rush" ? scene.cars[piece].label : (scene.robots.find((robot) => robot.piece === piece)?.name ?? "");
