// The editor's tools for Rush Hour. Only the eraser takes anything away.

import { element } from "page/dom.js";
import { drawCars } from "page/rush-board.js";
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

/** @type {(draft: RushScene, cell: Point) => Car | undefined} */
const carAt = ({ cars }, cell) => cars.find((car) => cellsOf(car).some((at) => isSame(at, cell)));

/** @type {(draft: RushScene, cell: Point) => boolean} */
const isTaken = (draft, cell) => Boolean(carAt(draft, cell)) || draft.walls.some((wall) => isSame(wall, cell));

/** Puts a vehicle down, in place of its `old` self.
 * @type {(draft: RushScene, car: Car, old?: Car) => void} */
function put(draft, car, old) {
  draft.cars = draft.cars.filter((other) => other !== old);
  if (cellsOf(car).some((cell) => isTaken(draft, cell)))
    throw new Error("There is no room there. Erase something first.");
  draft.cars.push(car);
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
  const old = red ? draft.cars.find((each) => each.red) : undefined;
  const label = old?.label ?? freeLabel(draft, red ? "A" : "");
  put(draft, { label, x: from[0], y: from[1], length, horizontal, red }, old);
}

/** A small grid with one thing on it.
 * @type {(node: HTMLElement) => HTMLElement} */
const sample = (node) => element("div", "grid sample", node);

/** @type {(name: string, length: number, horizontal: boolean, red?: boolean) => Tool<RushScene>} */
const vehicle = (name, length, horizontal, red = false) => ({
  name,
  icon() {
    const [x, y] = horizontal ? [(3 - length) / 2, 1] : [1, (3 - length) / 2];
    return sample(drawCars([{ label: length === 2 ? " " : "\u00a0", x, y, length, horizontal, red }])[0]);
  },
  apply: (draft, stroke) =>
    park(draft, stroke, { length, red, horizontal: red ? ["left", "right"].includes(draft.exit) : horizontal }),
});

/** @type {Tool<RushScene>[]} */
const TOOLS = [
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
      for (const cell of stroke.map(cellOf)) if (!isTaken(draft, cell)) draft.walls.push(cell);
    },
  },
  {
    name: "Erase",
    claims: () => true,
    icon: () => element("b", "", "✕"),
    apply: (draft, stroke) => erase(draft, stroke.map(cellOf)),
  },
];

/** @type {Workshop<RushScene>} */
export const rushWorkshop = {
  rim: 0,
  tools: () => TOOLS,
  carry(draft, from, to) {
    const car = carAt(draft, from);
    if (!car) return false;
    const [across, down] = car.horizontal ? [car.length, 1] : [1, car.length];
    const x = clamp(car.x + to[0] - from[0], 0, draft.width - across);
    const y = clamp(car.y + to[1] - from[1], 0, draft.height - down);
    put(draft, { ...car, x, y }, car);
    return true;
  },
  resize(draft, width, height) {
    const fits = (/** @type {Point} */ [x, y]) => x < width && y < height;
    Object.assign(draft, {
      width,
      height,
      walls: draft.walls.filter(fits),
      cars: draft.cars.filter((car) => cellsOf(car).every(fits)),
    });
  },
  clear(draft) {
    Object.assign(draft, { walls: [], cars: draft.cars.filter((car) => car.red) });
    // The red car goes to the far end of its lane, so that there is room to block it.
    for (const red of draft.cars) {
      const farEnds = {
        right: { x: 0 },
        down: { y: 0 },
        left: { x: draft.width - red.length },
        up: { y: draft.height - red.length },
      };
      if (red.horizontal === ["left", "right"].includes(draft.exit)) Object.assign(red, farEnds[draft.exit]);
    }
  },
  count: ({ cars, walls }) => cars.length + walls.length,
  blank() {
    const red = { label: "A", x: 0, y: 2, length: 2, horizontal: true, red: true };
    return { game: "rush", width: 6, height: 6, exit: "right", cars: [red], walls: [] };
  },
};
