// The editor's tools for Rush Hour. What is put down takes the place of what it covers.

import { element } from "page/dom.js";
import { drawCar } from "page/rush-board.js";
import { cellOf, clamp, isSame } from "page/ways.js";

/** In line notation, `o` and `x` are no labels. */
const LETTERS = "BCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz";

/** @type {(car: Car) => Point[]} */
const cellsOf = ({ x, y, length, horizontal }) =>
  Array.from({ length }, (_, k) => (horizontal ? [x + k, y] : [x, y + k]));

/** @type {(draft: RushScene, cells: Point[]) => void} */
function erase(draft, cells) {
  const isHit = (/** @type {Point} */ at) => cells.some((cell) => isSame(cell, at));
  draft.cars = draft.cars.filter((car) => !cellsOf(car).some(isHit));
  draft.walls = draft.walls.filter((wall) => !isHit(wall));
}

/** @type {(draft: RushScene, wanted: string) => string} */
function freeLabel({ cars }, wanted) {
  const numbers = Array.from({ length: cars.length + 1 }, (_, index) => `${index + 1}`);
  return /** @type {string} */ (
    [...wanted, ...LETTERS, ...numbers].find((label) => cars.every((car) => car.label !== label))
  );
}

/** A tap puts down a vehicle of this length and axis, and a drag one from end to end.
 * @type {(draft: RushScene, stroke: Point[], kind: {length: number, horizontal: boolean, red: boolean}) => void} */
function park(draft, stroke, { length, horizontal, red }) {
  const [from, to] = [stroke[0], stroke[stroke.length - 1]].map(cellOf);
  const spans = [0, 1].map((axis) => Math.abs(to[axis] - from[axis]) + 1);
  if (!red && !isSame(from, to)) horizontal = spans[0] >= spans[1];
  const axis = horizontal ? 0 : 1;
  if (spans[axis] > 1) length = spans[axis];
  from[axis] = clamp(Math.min(from[axis], to[axis]), 0, (horizontal ? draft.width : draft.height) - length);
  const car = { label: "", x: from[0], y: from[1], length, horizontal, red };
  const oldRed = red ? draft.cars.find((each) => each.red) : undefined;
  erase(draft, [...cellsOf(car), ...(oldRed ? cellsOf(oldRed) : [])]);
  draft.cars.push({ ...car, label: freeLabel(draft, red ? "A" : "") });
}

/** A small grid with one thing on it.
 * @type {(node: HTMLElement) => HTMLElement} */
const sample = (node) => element("div", "grid sample", node);

/** @type {(name: string, length: number, horizontal: boolean, red?: boolean) => Tool<RushScene>} */
const vehicle = (name, length, horizontal, red = false) => ({
  name,
  icon() {
    const [x, y] = horizontal ? [(3 - length) / 2, 1] : [1, (3 - length) / 2];
    return sample(drawCar({ label: length === 2 ? " " : "\u00a0", x, y, length, horizontal, red }));
  },
  apply: (draft, stroke) =>
    park(draft, stroke, { length, red, horizontal: red ? ["left", "right"].includes(draft.exit) : horizontal }),
});

/** @type {Workshop<RushScene>} */
export const rushWorkshop = {
  tools: [
    vehicle("Red car", 2, true, true),
    vehicle("Car across", 2, true),
    vehicle("Car down", 2, false),
    vehicle("Truck across", 3, true),
    vehicle("Truck down", 3, false),
    {
      name: "Wall",
      icon() {
        const wall = element("div", "wall");
        placeOnGrid(wall, { x: 1, y: 1 });
        return sample(wall);
      },
      apply(draft, stroke) {
        for (const cell of stroke.map(cellOf)) {
          erase(draft, [cell]);
          draft.walls.push(cell);
        }
      },
    },
    { name: "Erase", icon: () => element("b", "", "✕"), apply: (draft, stroke) => erase(draft, stroke.map(cellOf)) },
  ],
  resize(draft, width, height) {
    const fits = (/** @type {Point} */ [x, y]) => x < width && y < height;
    Object.assign(draft, {
      width,
      height,
      walls: draft.walls.filter(fits),
      cars: draft.cars.filter((car) => cellsOf(car).every(fits)),
    });
  },
  clear: (draft) => Object.assign(draft, { walls: [], cars: draft.cars.filter((car) => car.red) }),
};
