// The editor's tools for ice. Only the eraser takes a robot away.

import { field, shape, svg, tile } from "page/dom.js";
import { LETTERS, PATTERNS, drawDoor, drawMirror, drawRobot, drawTarget } from "page/ice-board.js";
import { OFFSETS, cellOf, clamp, isSame } from "page/ways.js";

const NO_ROOM = "There is no room there.";

/** @type {(draft: IceScene, at: Point) => boolean} */
const isInside = ({ width, height }, [x, y]) => x > 0 && y > 0 && x < width - 1 && y < height - 1;

/** @type {(draft: IceScene, at: Point) => Robot | undefined} */
const robotAt = ({ robots }, at) => robots.find((robot) => isSame(robot.at, at));

/** Takes robots, boxes, mirrors and targets off some cells.
 * @type {(draft: IceScene, isHit: (at: Point) => boolean) => void} */
function removeThings(draft, isHit) {
  const { table } = draft;
  draft.boxes = draft.boxes.filter((at) => !isHit(at));
  draft.robots = draft.robots.filter(({ at }) => !isHit(at));
  draft.mirrors = draft.mirrors.filter(({ at }) => !isHit(at));
  if (!table) return;
  const played = table.targets[table.played];
  table.targets = table.targets.filter(({ at }) => !isHit(at));
  table.played = Math.max(0, table.targets.indexOf(played));
}

/** The edge takes only obstacles and water. A robot stays, and so allows only what it can stand on.
 * @type {(draft: IceScene, at: Point, symbol: string) => void} */
function lay(draft, at, symbol) {
  const { robots } = draft;
  const isSolid = "#W".includes(symbol);
  if (isSolid ? robotAt(draft, at) : !isInside(draft, at)) return;
  removeThings(draft, (other) => isSame(other, at));
  draft.robots = robots;
  draft.ground[at[1]][at[0]] = symbol;
}

/** Makes a cell bare ice, for what a robot cannot share it with.
 * @type {(draft: IceScene, at: Point) => void} */
function vacate(draft, at) {
  if (robotAt(draft, at)) throw new Error("A robot is there. Drag it away first.");
  lay(draft, at, " ");
}

/** Two robots change places, so that neither is lost.
 * @type {(draft: IceScene, robot: Robot, at: Point) => void} */
export function putRobot(draft, robot, at) {
  const isCentre = draft.table?.targets.some(({ symbol }) => symbol) && at.every((part) => part === 8 || part === 9);
  const other = robotAt(draft, at);
  const isNew = !draft.robots.includes(robot);
  const isBlocked = [...draft.boxes, ...draft.mirrors.map((mirror) => mirror.at)].some((cell) => isSame(cell, at));
  if ((other && isNew) || isBlocked || isCentre || "#W".includes(draft.ground[at[1]][at[0]])) throw new Error(NO_ROOM);
  if (other) other.at = robot.at;
  if (isNew) draft.robots.push(robot);
  robot.at = at;
}

/** What moves the piece on a cell, if there is one: a robot, a box, a mirror, a target, a door or the goal.
 * @type {(draft: IceScene, from: Point) => ((to: Point) => void) | undefined} */
function moverOf(draft, from) {
  const robot = robotAt(draft, from);
  if (robot) return (to) => putRobot(draft, robot, to);
  const things = [...draft.mirrors, ...(draft.table?.targets ?? [])];
  const cell = [...draft.boxes, ...things.map(({ at }) => at)].find((at) => isSame(at, from));
  const symbol = draft.ground[from[1]][from[0]];
  if (!cell && !/[G\d]/.test(symbol)) return;
  return (to) => {
    if (moverOf(draft, to) || draft.ground[to[1]][to[0]] !== " ") throw new Error(NO_ROOM);
    if (cell) Object.assign(cell, to);
    else [draft.ground[from[1]][from[0]], draft.ground[to[1]][to[0]]] = [" ", symbol];
  };
}

/** The first number from `least` on that no robot has.
 * @type {(draft: IceScene, least: number) => number} */
const freePiece = (draft, least) =>
  draft.robots.some(({ piece }) => piece === least) ? freePiece(draft, least + 1) : least;

/** @type {(pattern: string, ...more: Node[]) => SVGElement} */
const swatch = (pattern, ...more) =>
  tile(...["ice", pattern].map((fill) => svg("rect", { width: 1, height: 1, fill: `url(#${fill})` })), ...more);

/** A tap replaces what is on a cell, but a drag leaves every piece alone.
 * @type {(name: string, symbol: keyof typeof PATTERNS) => Tool<IceScene>} */
const brush = (name, symbol) => ({
  name,
  icon: () => swatch(PATTERNS[symbol]),
  apply(draft, stroke) {
    const cells = stroke.map(cellOf);
    const isTap = cells.every((at) => isSame(at, cells[0]));
    for (const at of cells) if (isTap || !moverOf(draft, at)) lay(draft, at, symbol);
  },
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

/** The side of a cell that is nearest to a place. With a `way`, only lines of that kind count.
 * @type {(place: Point, way?: Way) => [Point, Way]} */
function nearestWall([x, y], way = Math.abs(x - Math.round(x)) <= Math.abs(y - Math.round(y)) ? "right" : "down") {
  return [way === "right" ? [Math.round(x) - 1, Math.floor(y)] : [Math.floor(x), Math.round(y) - 1], way];
}

/** A tap takes the nearest edge, and a drag follows its line. It takes walls away if it starts on one.
 * @type {Tool<IceScene>} */
const WALL = {
  name: "Wall",
  claims: (start) => start.some((part) => Math.abs(part - Math.round(part)) < 0.25),
  icon: () => swatch("ice", svg("path", { class: "thin-walls", d: "M.2 .8v-.6h.6" })),
  apply(draft, stroke) {
    const [from, to] = [stroke[0], stroke[stroke.length - 1]];
    const [dx, dy] = [0, 1].map((axis) => Math.abs(to[axis] - from[axis]));
    const way = Math.max(dx, dy) < 0.5 ? nearestWall(from)[1] : dx > dy ? "down" : "right";
    const walls = stroke.map(([x, y]) => nearestWall(way === "right" ? [from[0], y] : [x, from[1]], way));
    const removes = draft.walls.some((wall) => `${wall}` === `${walls[0]}`);
    for (const wall of walls) {
      const [[x, y]] = wall;
      if (!isInside(draft, [x, y]) && !isInside(draft, way === "right" ? [x + 1, y] : [x, y + 1])) continue;
      draft.walls = draft.walls.filter((other) => `${other}` !== `${wall}`);
      if (!removes) draft.walls.push(wall);
    }
  },
};

/** @type {Tool<IceScene>} */
const ERASER = {
  name: "Erase",
  claims: () => true,
  icon: () => swatch("ice"),
  apply(draft, stroke) {
    for (const at of stroke.map(cellOf)) {
      removeThings(draft, (other) => isSame(other, at));
      lay(draft, at, " ");
      draft.walls = draft.walls.filter(([[x, y], way]) => {
        const [dx, dy] = OFFSETS[way];
        return !isSame([x, y], at) && !isSame([x + dx, y + dy], at);
      });
    }
  },
};

/** The colour that is chosen for the tools of Ricochet Robots. */
const colour = () => field("colour").value;

/** A second tap turns it.
 * @type {(colourOf: () => string) => Tool<IceScene>} */
const mirror = (colourOf) =>
  stamp(
    "Mirror",
    () => drawMirror({ at: [0, 0], rises: true, colour: colourOf() }, []),
    (draft, at) => {
      const rises = !draft.mirrors.find((other) => isSame(other.at, at))?.rises;
      vacate(draft, at);
      draft.mirrors.push({ at, rises, colour: colourOf() });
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

const MAP_TOOLS = [
  brush("Obstacle", "#"),
  brush("Water", "W"),
  brush("Soil", "_"),
  WALL,
  ERASER,
  stamp(
    "Goal",
    () => svg("g", { color: "#d62839" }, shape("goal")),
    (draft, at) => {
      draft.ground = draft.ground.map((row) => row.map((symbol) => (symbol === "G" ? " " : symbol)));
      lay(draft, at, "G");
    },
  ),
  stamp(
    "Robot R",
    () => drawRobot({ piece: 0, name: "R", at: [0, 0] }, []),
    (draft, at) => putRobot(draft, draft.robots.find(({ piece }) => piece === 0) ?? { piece: 0, name: "R", at }, at),
  ),
  stamp(
    "Helper",
    () => drawRobot({ piece: 1, name: "a", at: [0, 0] }, []),
    (draft, at) => {
      const piece = freePiece(draft, 1);
      if (!LETTERS[piece]) throw new Error("A map has up to nine helpers.");
      putRobot(draft, { piece, name: LETTERS[piece], at }, at);
    },
  ),
  stamp(
    "Box",
    () => shape("box"),
    (draft, at) => {
      vacate(draft, at);
      draft.boxes.push(at);
    },
  ),
  stamp("Door", () => drawDoor("1", [0, 0]), addDoor),
  mirror(() => ""),
];

const RICOCHET_TOOLS = [
  WALL,
  stamp(
    "Target",
    () => drawTarget({ at: [0, 0], colour: colour() }, [], false),
    (draft, at) => {
      lay(draft, at, " ");
      draft.table?.targets.push({ at, colour: colour() });
    },
  ),
  stamp(
    "Robot",
    () => drawRobot({ piece: 1, name: colour(), at: [0, 0] }, []),
    (draft, at) => {
      if (colour() === "any") throw new Error("Pick a colour for the robot.");
      const robot = draft.robots.find(({ name }) => name.toLowerCase() === colour());
      putRobot(draft, robot ?? { piece: freePiece(draft, 0), name: colour(), at }, at);
    },
  ),
  mirror(() => (colour() === "any" ? "" : colour())),
  brush("Obstacle", "#"),
  ERASER,
];

/** @type {Workshop<IceScene>} */
export const iceWorkshop = {
  rim: 1,
  tools: ({ table }) => (table ? RICOCHET_TOOLS : MAP_TOOLS),
  carry(draft, from, to) {
    const move = moverOf(draft, from);
    if (isInside(draft, to)) move?.(to);
    return Boolean(move);
  },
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
    removeThings(draft, (at) => !isKept(at));
  },
  clear(draft) {
    draft.ground = draft.ground.map((row, y) => row.map((symbol, x) => (isInside(draft, [x, y]) ? " " : symbol)));
    draft.walls = [];
    removeThings(draft, () => true);
  },
  count(draft) {
    const ground = draft.ground.flatMap((row, y) =>
      row.filter((symbol, x) => symbol !== " " && isInside(draft, [x, y])),
    );
    const things = [ground, draft.walls, draft.boxes, draft.robots, draft.mirrors, draft.table?.targets ?? []];
    return things.reduce((sum, some) => sum + some.length, 0);
  },
  blank() {
    const ground = ["#".repeat(10), ...Array(6).fill(`#${" ".repeat(8)}#`), "#".repeat(10)].map((row) => [...row]);
    const robots = [{ piece: 0, name: "R", at: /** @type {Point} */ ([1, 1]) }];
    const rules = { stop: false, drowning: true, anyRobot: false, mustTurn: false };
    return {
      game: "ice",
      width: 10,
      height: 8,
      ground,
      walls: [],
      boxes: [],
      mirrors: [],
      robots,
      table: null,
      ...rules,
    };
  },
};

/** @type {(draft: IceScene, symbol: string) => void} */
export function setEdge(draft, symbol) {
  draft.ground = draft.ground.map((row, y) => row.map((old, x) => (isInside(draft, [x, y]) ? old : symbol)));
}
