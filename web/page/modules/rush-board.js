// Draws a Rush Hour board.

import { element, svg } from "page/dom.js";
import { ARROWS } from "page/ways.js";

/** A car keeps its paint while others come and go in the editor, unless one of them has it.
 * @type {(cars: Car[]) => HTMLElement[]} */
export function drawCars(cars) {
  const taken = new Set();
  return cars.map((car) => {
    let shade = [...car.label].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
    if (taken.size === CAR_PAINTS.length) taken.clear();
    while (taken.has(shade % CAR_PAINTS.length)) shade++;
    if (!car.red) taken.add(shade % CAR_PAINTS.length);
    return carElement(car, car.label, shade, car.red);
  });
}

/** @type {(className: string, span: Span, text?: string) => HTMLElement} */
function patch(className, span, text = "") {
  const node = element("div", className, element("span", "", text));
  placeOnGrid(node, span);
  return node;
}

/** The gap in the kerb, in line with the red car.
 * @type {(scene: RushScene, red: Car) => HTMLElement} */
function drawExit({ width, height, exit }, { x, y }) {
  const span = { up: { x, y: -1 }, down: { x, y: height }, left: { x: -1, y }, right: { x: width, y } }[exit];
  return patch(`exit ${exit}`, span, ARROWS[exit]);
}

/** @type {Painter<RushScene>} */
export const rushPainter = {
  margin: 0.36,
  ground: (scene) => [
    element("div", "asphalt"),
    ...scene.cars.filter((car) => car.red).map((red) => drawExit(scene, red)),
    ...scene.walls.map(([x, y]) => patch("wall", { x, y })),
  ],
  pieces: (scene) => new Map(drawCars(scene.cars).entries()),
  place: (scene, pieces) =>
    pieces.forEach((node, piece) => {
      const car = scene.cars[piece];
      const kind = car.red ? "Red car" : car.length === 2 ? "Car" : "Truck";
      node.ariaLabel = `${kind} ${car.label}, ${car.horizontal ? "horizontal" : "vertical"}, at (${car.x},${car.y})`;
      placeOnGrid(node, car);
    }),
  thumbnail({ width, height, cars, walls }) {
    const block = (/** @type {Span} */ { x, y, length = 1, horizontal }, /** @type {string} */ fill) => {
      const [across, down] = horizontal ? [length, 1] : [1, length];
      return svg("rect", { x: x + 0.08, y: y + 0.08, width: across - 0.16, height: down - 0.16, rx: 0.2, fill });
    };
    return svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
      svg("rect", { width, height, fill: "#1c2531" }),
      ...walls.map(([x, y]) => block({ x, y }, "#77859a")),
      ...cars.map((car, index) => block(car, car.red ? "#d62839" : CAR_PAINTS[index % CAR_PAINTS.length])),
    );
  },
  preview: (after, _, { piece, way }) =>
    patch(`ghost ${way}`, /** @type {RushScene} */ (after.scene).cars[piece], ARROWS[way]),
};
