// Turns drags, swipes, taps and keys into moves. Whether a move is legal is for the library to say.

import { $, mode } from "page/dom.js";
import * as game from "page/game.js";
import { hint } from "page/hints.js";
import { placeOf } from "page/stage.js";
import { tapTarget } from "page/rounds.js";
import { ARROW_KEYS, OFFSETS, cellOf, clamp, wayOf } from "page/ways.js";
import { state } from "page/store.js";

/** A pointer that travels less than this is tapping. */
const TAP_PIXELS = 10;

const { input } = state;

/** @type {(way: Way, distance?: number) => void} */
const send = (way, distance = 1) => game.play({ piece: state.selected, way, distance });

/** How far the picked car can go one way.
 * @type {(way: Way) => number} */
const reach = (way) => state.view.legal.filter((move) => move.piece === state.selected && move.way === way).length;

/** How far a drag takes a car along its lane, in cells.
 * @type {(car: Car, from: Point, to: Point) => number} */
const pull = ({ horizontal }, from, to) =>
  horizontal
    ? clamp(to[0] - from[0], -reach("left"), reach("right"))
    : clamp(to[1] - from[1], -reach("up"), reach("down"));

/** Holds the picked car some cells from its place, or with `undefined` lets it settle.
 * @type {(car: Car, cells?: number) => void} */
function hold(car, cells) {
  const node = /** @type {HTMLElement} */ (state.pieces.get(state.selected));
  const axis = car.horizontal ? "x" : "y";
  node.classList.toggle("held", cells !== undefined);
  placeOnGrid(node, { ...car, [axis]: car[axis] + (cells ?? 0) });
}

/** A tap in line with the picked piece sends it there.
 * @type {(cell: Point) => void} */
function sendTowards([x, y]) {
  const { scene } = state.view;
  if (scene.game === "ice") {
    const [fromX, fromY] = scene.robots.find((robot) => robot.piece === state.selected)?.at ?? [x, y];
    if ((x === fromX) !== (y === fromY)) send(wayOf(x - fromX, y - fromY));
    return;
  }
  const car = scene.cars[state.selected];
  const [along, first, isInLane] = car.horizontal ? [x, car.x, y === car.y] : [y, car.y, x === car.x];
  const last = (car.horizontal ? scene.width : scene.height) - 1;
  const wanted = clamp(along, 0, last);
  const cells = wanted - clamp(wanted, first, first + car.length - 1);
  if (isInLane && cells) send(car.horizontal ? wayOf(cells, 0) : wayOf(0, cells), Math.abs(cells));
}

$("frame").addEventListener("pointerdown", (event) => {
  if (mode() !== "play" || input.press || event.button) return;
  if (state.view.won) return void tapTarget(cellOf(placeOf(event)));
  const node = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("[data-piece]"));
  if (node) game.select(Number(node.dataset.piece));
  const { scene } = state.view;
  const car = node && scene.game === "rush" ? scene.cars[state.selected] : undefined;
  input.press = {
    id: event.pointerId,
    pixels: [event.clientX, event.clientY],
    place: placeOf(event),
    isOnPiece: Boolean(node),
    car,
  };
  $("frame").setPointerCapture(event.pointerId);
});

$("frame").addEventListener("pointermove", (event) => {
  if (input.press?.car && input.press.id === event.pointerId)
    hold(input.press.car, pull(input.press.car, input.press.place, placeOf(event)));
});

function letGo() {
  if (input.press?.car) hold(input.press.car);
  input.press = undefined;
}

$("frame").addEventListener("pointercancel", letGo);
$("frame").addEventListener("pointerup", (event) => {
  if (input.press?.id !== event.pointerId) return;
  const { pixels, place, isOnPiece, car } = input.press;
  const [dx, dy] = [event.clientX - pixels[0], event.clientY - pixels[1]];
  const way = wayOf(dx, dy);
  letGo();
  if (Math.hypot(dx, dy) < TAP_PIXELS) return isOnPiece || tapTarget(cellOf(place)) || sendTowards(cellOf(place));
  if (!car) return state.puzzle.game === "ice" && send(way);
  const cells = Math.round(pull(car, place, placeOf(event)));
  if (cells) return send(car.horizontal ? wayOf(cells, 0) : wayOf(0, cells), Math.abs(cells));
  // The library says what is in the way.
  if (!reach(way)) send(way);
});

/** Picks the next piece whose label starts with a letter, in its own case if there is one.
 * @type {(letter: string) => void} */
function pick(letter) {
  const present = [...state.pieces].filter(([, node]) => !node.classList.contains("gone"));
  const called = (/** @type {string} */ initial) => present.filter(([, node]) => node.textContent.startsWith(initial));
  const matches = [letter, letter.toUpperCase(), letter.toLowerCase()].map(called).find((found) => found.length) ?? [];
  const [piece, node] = matches.find(([each]) => each > state.selected) ?? matches[0] ?? [state.selected];
  game.select(piece);
  node?.focus({ preventScroll: true });
}

/** Whether a key was used.
 * @type {(event: KeyboardEvent) => boolean} */
export function playKey({ key, ctrlKey, metaKey }) {
  const way = ARROW_KEYS[key];
  const isCommand = ctrlKey || metaKey;
  if (input.press) return false;
  if (isCommand ? key === "z" : key === "Backspace") game.undo();
  else if (isCommand) return false;
  else if (way) send(way);
  else if (key === "?") hint();
  else if (/^\w$/.test(key)) pick(key);
  else return false;
  return true;
}

for (const way of /** @type {Way[]} */ (Object.keys(OFFSETS))) $(way).onclick = () => send(way);
