// The editor's tools for ice.

import { shape, svg, tile } from "page/dom.js";
import { LETTERS, PATTERNS, drawDoor, drawRobot } from "page/ice-board.js";
import { cellOf, clamp, isSame } from "page/ways.js";

/** @type {(draft: IceScene, at: Point) => boolean} */
const isInside = ({ width, height }, [x, y]) => x > 0 && y > 0 && x < width - 1 && y < height - 1;

/** @type {(draft: IceScene, at: Point) => void} */
function removePieces(draft, at) {
  draft.boxes = draft.boxes.filter((box) => !isSame(box, at));
  draft.robots = draft.robots.filter((robot) => !isSame(robot.at, at));
}

/** The edge takes only rock and water.
 * @type {(draft: IceScene, at: Point, symbol: string) => void} */
function lay(draft, at, symbol) {
  if (!isInside(draft, at) && !"#W".includes(symbol)) return;
  removePieces(draft, at);
  draft.ground[at[1]][at[0]] = symbol;
}

/** @type {(pattern: string, ...more: Node[]) => SVGElement} */
const swatch = (pattern, ...more) =>
  tile(...["ice", pattern].map((fill) => svg("rect", { width: 1, height: 1, fill: `url(#${fill})` })), ...more);

/** @type {(name: string, symbol: " " | keyof typeof PATTERNS) => Tool<IceScene>} */
const brush = (name, symbol) => ({
  name,
  icon: () => swatch(symbol === " " ? "ice" : PATTERNS[symbol]),
  apply: (draft, stroke) => stroke.forEach((place) => lay(draft, cellOf(place), symbol)),
});

/** A tool that puts one thing within the edge, where the stroke ends.
 * @type {(name: string, icon: () => Node, put: (draft: IceScene, at: Point) => void) => Tool<IceScene>} */
const stamp = (name, icon, put) => ({
  name,
  icon: () => swatch("ice", icon()),
  apply(draft, stroke) {
    const at = cellOf(stroke[stroke.length - 1]);
    if (isInside(draft, at)) put(draft, at);
  },
});

/** Puts thin walls on the nearest lines of the grid, or takes them away if the stroke starts on one.
 * @type {(name: string, way: "right" | "down") => Tool<IceScene>} */
const fence = (name, way) => ({
  name,
  icon: () => swatch("ice", svg("path", { class: "thin-walls", d: way === "right" ? "M.5 .15v.7" : "M.15 .5h.7" })),
  apply(draft, stroke) {
    const cells = stroke.map(([x, y]) =>
      cellOf(way === "right" ? [Math.max(0, x - 0.5), y] : [x, Math.max(0, y - 0.5)]),
    );
    const isAt = (/** @type {Point} */ cell) => (/** @type {[Point, Way]} */ wall) =>
      wall[1] === way && isSame(wall[0], cell);
    const removes = draft.walls.some(isAt(cells[0]));
    for (const cell of cells.filter(
      ([x, y]) => isInside(draft, [x, y]) || isInside(draft, way === "right" ? [x + 1, y] : [x, y + 1]),
    )) {
      draft.walls = draft.walls.filter((wall) => !isAt(cell)(wall));
      if (!removes) draft.walls.push([cell, way]);
    }
  },
});

/** @type {(piece: number) => Tool<IceScene>} */
const robot = (piece) =>
  stamp(
    piece ? `Helper ${LETTERS[piece]}` : "Robot R",
    () => drawRobot({ piece, name: LETTERS[piece], at: [0, 0] }, []),
    (draft, at) => {
      const name = draft.robots.find((each) => each.piece === piece)?.name ?? LETTERS[piece];
      removePieces(draft, at);
      if ("#W".includes(draft.ground[at[1]][at[0]])) lay(draft, at, " ");
      draft.robots = [...draft.robots.filter((each) => each.piece !== piece), { piece, name, at }];
    },
  );

/** A door is the twin of one that has none yet, or else the first of a new pair.
 * @type {(draft: IceScene, at: Point) => void} */
function addDoor(draft, at) {
  lay(draft, at, " ");
  const symbols = draft.ground.flat();
  const withCount = (/** @type {number} */ count) =>
    [..."1234567890"].find((digit) => symbols.filter((symbol) => symbol === digit).length === count);
  // With all ten pairs in use, the library says that this door is one too many.
  lay(draft, at, withCount(1) ?? withCount(0) ?? "0");
}

/** @type {Workshop<IceScene>} */
export const iceWorkshop = {
  tools: [
    brush("Rock", "#"),
    brush("Water", "W"),
    brush("Soil", "_"),
    brush("Ice (erase)", " "),
    stamp(
      "Goal",
      () => svg("g", { color: "#d62839" }, shape("goal")),
      (draft, at) => {
        draft.ground = draft.ground.map((row) => row.map((symbol) => (symbol === "G" ? " " : symbol)));
        lay(draft, at, "G");
      },
    ),
    stamp(
      "Box",
      () => shape("box"),
      (draft, at) => {
        lay(draft, at, " ");
        draft.boxes.push(at);
      },
    ),
    stamp("Door", () => drawDoor("1", [0, 0]), addDoor),
    fence("Wall down", "right"),
    fence("Wall across", "down"),
    ...[...LETTERS].map((_, piece) => robot(piece)),
  ],
  resize(draft, width, height) {
    const old = { ...draft };
    Object.assign(draft, { width, height });
    const isKept = (/** @type {Point} */ at) => isInside(draft, at);
    // Each side of the new edge is what that side of the old one was.
    const source = (/** @type {number} */ at, /** @type {number} */ side, /** @type {number} */ oldSide) =>
      at === side - 1 ? oldSide - 1 : clamp(at, 0, oldSide - 2);
    const symbolAt = (/** @type {number} */ x, /** @type {number} */ y) =>
      isKept([x, y]) && !isInside(old, [x, y])
        ? " "
        : old.ground[source(y, height, old.height)][source(x, width, old.width)];
    draft.ground = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => symbolAt(x, y)));
    draft.walls = draft.walls.filter(([at]) => at[0] < width - 1 && at[1] < height - 1);
    draft.boxes = draft.boxes.filter(isKept);
    draft.robots = draft.robots.filter(({ at }) => isKept(at));
  },
  clear(draft) {
    draft.ground = draft.ground.map((row, y) => row.map((symbol, x) => (isInside(draft, [x, y]) ? " " : symbol)));
    Object.assign(draft, { walls: [], boxes: [], robots: [] });
  },
};

/** @type {(draft: IceScene, symbol: string) => void} */
export function setEdge(draft, symbol) {
  draft.ground = draft.ground.map((row, y) => row.map((old, x) => (isInside(draft, [x, y]) ? old : symbol)));
}
