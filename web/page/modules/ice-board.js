// Draws an ice map, and shows its robots slide.

import { $, element, shape, svg, tile } from "page/dom.js";
import { ask } from "page/engine.js";
import { isSame } from "page/ways.js";

export const LETTERS = "Rabcdefghi";
/** The patterns in page.html, by the symbol of the ground. */
export const PATTERNS = { W: "water", _: "soil", "#": "obstacle" };
/** The pause of a robot between a door and its twin, as a number of cells slid. */
const DOOR_CELLS = 2;

/** @type {(name: string, all: Robot[]) => string} */
const paintOf = (name, all) => ask("paint", { name, robots: all.map((robot) => robot.name) });

/** A robot's initial, and its last letter too if another has that initial.
 * @type {(robot: Robot, all: Robot[]) => string} */
function labelOf({ name }, all) {
  const [first = "", ...rest] = name;
  const isShared = all.some((other) => other.name !== name && other.name.toLowerCase().startsWith(first.toLowerCase()));
  return rest.length ? first.toUpperCase() + (isShared ? rest.at(-1) : "") : name;
}

/** @type {(text: string, x: number, y: number) => SVGElement} */
const lettering = (text, x, y) => svg("text", { transform: `translate(${x} ${y}) scale(.025)` }, text);

/** The robot that must reach the goal wears its star.
 * @type {(robot: Robot, all: Robot[], isHero?: boolean) => SVGElement} */
export function drawRobot(robot, all, isHero = robot.piece === 0) {
  const picture = tile(shape(isHero ? "hero" : "helper"), lettering(labelOf(robot, all), 0.5, 0.79));
  picture.style.color = paintOf(robot.name, all);
  return picture;
}

/** @type {(scene: IceScene, robot: Robot) => boolean} */
export function isHero({ table, anyRobot }, { piece, name }) {
  return table ? table.targets[table.played]?.colour.toLowerCase() === name.toLowerCase() : piece === 0 && !anyRobot;
}

/** One that is not being played is small, and has its colour's initial. A printed one has its symbol.
 * @type {(target: Target, all: Robot[], isPlayed: boolean) => SVGElement} */
export function drawTarget({ at: [x, y], colour, symbol }, all, isPlayed) {
  const initial = lettering(colour === "any" ? "" : colour.slice(0, 1).toUpperCase(), 0.5, 0.68);
  const printed = symbol && svg("path", { d: ask("outline", { symbol }), fill: "currentColor" });
  const plain = isPlayed ? [shape("goal")] : [shape("token"), initial];
  const marks = printed ? [...(isPlayed ? [shape("halo")] : []), printed, initial] : plain;
  return svg("g", { color: paintOf(colour, all), transform: `translate(${x} ${y})` }, ...marks);
}

/** @type {(mirror: IceScene["mirrors"][0], all: Robot[]) => SVGElement} */
export const drawMirror = ({ at: [x, y], rises, colour }, all) =>
  svg("path", {
    class: "mirror",
    stroke: paintOf(colour, all),
    d: rises ? `M${x + 0.15} ${y + 0.85}l.7 -.7` : `M${x + 0.15} ${y + 0.15}l.7 .7`,
  });

/** @type {(digit: string, at: Point) => SVGElement} */
export const drawDoor = (digit, [x, y]) =>
  svg(
    "g",
    { color: `hsl(${200 + Number(digit) * 67} 70% 60%)` },
    shape("door", [x, y]),
    lettering(digit, x + 0.5, y + 0.66),
  );

/** @type {(scene: IceScene) => SVGElement} */
const canvas = ({ width, height }) =>
  svg("svg", { class: "canvas", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" });

/** One path for each kind of ground, however large the map.
 * @type {(scene: IceScene) => SVGElement} */
function drawGround(scene) {
  const ground = canvas(scene);
  ground.append(svg("rect", { width: scene.width, height: scene.height, fill: "url(#ice)" }));
  for (const [symbol, pattern] of Object.entries(PATTERNS)) {
    const runs = scene.ground.flatMap((row, y) =>
      [...row.join("").matchAll(new RegExp(`${symbol}+`, "g"))].map(
        ({ 0: run, index }) => `M${index} ${y}h${run.length}v1H${index}z`,
      ),
    );
    ground.append(svg("path", { d: runs.join(""), fill: `url(#${pattern})` }));
  }
  const hero = scene.robots.find((robot) => robot.piece === 0);
  const color = paintOf(scene.anyRobot || !hero ? "any" : hero.name, scene.robots);
  scene.ground.forEach((row, y) =>
    row.forEach((symbol, x) => {
      if (symbol === "G") ground.append(svg("g", { color }, shape("goal", [x, y])));
      else if (symbol >= "0" && symbol <= "9") ground.append(drawDoor(symbol, [x, y]));
    }),
  );
  const { robots, table } = scene;
  ground.append(...scene.mirrors.map((mirror) => drawMirror(mirror, robots)));
  table?.targets.forEach((target, index) => ground.append(drawTarget(target, robots, index === table.played)));
  for (let x = 1; table && x < scene.width - 1; x++) ground.append(lettering(`${x}`, x + 0.5, 0.86));
  for (let y = 1; table && y < scene.height - 1; y++) ground.append(lettering(`${y}`, 0.7, y + 0.65));
  return ground;
}

/** These lie over the robots, so that the ring round the picked one cannot hide a wall.
 * @type {(scene: IceScene) => SVGElement} */
function drawWalls(scene) {
  const lines = scene.walls.map(([[x, y], way]) => (way === "right" ? `M${x + 1} ${y}v1` : `M${x} ${y + 1}h1`));
  const walls = canvas(scene);
  walls.classList.add("above");
  walls.append(svg("path", { class: "thin-walls", d: lines.join("") }));
  return walls;
}

/** @type {(motion: Motion) => [Point, Point][]} */
const legsOf = (motion) => (motion.kind === "push" ? [[motion.from, motion.to]] : motion.legs);

/** Frames that bring a piece along its legs to the cell `end`, where it already is.
 * @type {(legs: [Point, Point][], end: Point) => {frames: Keyframe[], cells: number}} */
function journey(legs, end) {
  /** @type {{at: Point, cells: number, scale: number}[]} */
  const stops = [];
  let cells = 0;
  for (const [from, to] of legs) {
    // At a mirror, one leg starts where the last has ended.
    if (stops.length && !isSame(stops[stops.length - 1].at, from)) {
      cells += DOOR_CELLS / 2;
      stops.push({ at: stops[stops.length - 1].at, cells, scale: 0 }, { at: from, cells, scale: 0 });
      cells += DOOR_CELLS / 2;
    }
    stops.push({ at: from, cells, scale: 1 });
    cells += Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]);
    stops.push({ at: to, cells, scale: 1 });
  }
  const frames = stops.map(({ at: [x, y], cells: gone, scale }) => ({
    offset: gone / cells,
    translate: `${(x - end[0]) * 100}% ${(y - end[1]) * 100}%`,
    scale,
  }));
  return { frames, cells };
}

/** @type {(motion: Motion, robot: HTMLElement, backwards: boolean) => void} */
function animate(motion, robot, backwards) {
  const legs = legsOf(motion);
  const [x, y] = backwards ? legs[0][0] : legs[legs.length - 1][1];
  const node =
    motion.kind === "push"
      ? /** @type {HTMLElement} */ ($("ground").querySelector(`.box[data-at="${x},${y}"]`))
      : robot;
  const { frames, cells } = journey(legs, [x, y]);
  const duration = 90 + 70 * Math.sqrt(cells);
  placeOnGrid(node, { x, y });
  node.getAnimations().forEach((animation) => animation.cancel());
  node.animate(frames, { duration, direction: backwards ? "reverse" : "normal", easing: "ease-in-out" });
  if (motion.kind === "slide" && motion.drowned && !backwards) {
    const afloat = { visibility: "visible", scale: 1 };
    node.animate([afloat, { ...afloat, offset: 0.5 }, { ...afloat, scale: 0, rotate: "200deg" }], duration * 2);
  }
}

/** @type {Painter<IceScene>} */
export const icePainter = {
  margin: -0.4,
  ground: (scene) => [drawGround(scene), drawWalls(scene), element("div", "boxes")],
  pieces: (scene) =>
    new Map(
      scene.robots.map((robot) => [
        robot.piece,
        element("div", "robot", drawRobot(robot, scene.robots, isHero(scene, robot))),
      ]),
    ),
  place(scene, pieces) {
    const boxes = scene.boxes.map(([x, y]) => {
      const node = element("div", "box", tile(shape("box")));
      node.dataset.at = `${x},${y}`;
      placeOnGrid(node, { x, y });
      return node;
    });
    $("ground")
      .querySelector(".boxes")
      ?.replaceChildren(...boxes);
    pieces.forEach((node, piece) => {
      const robot = scene.robots.find((each) => each.piece === piece);
      node.classList.toggle("gone", !robot);
      if (!robot) return;
      node.ariaLabel = `Robot ${robot.name}, at row ${robot.at[1]}, column ${robot.at[0]}`;
      placeOnGrid(node, { x: robot.at[0], y: robot.at[1] });
    });
  },
  thumbnail(scene) {
    const picture = drawGround(scene);
    const robots = scene.robots.map(({ name, at }) =>
      svg("g", { color: paintOf(name, scene.robots) }, shape("body", at)),
    );
    picture.removeAttribute("class");
    picture.append(...scene.boxes.map((at) => shape("box", at)), ...robots, ...drawWalls(scene).children);
    return picture;
  },
  preview({ motion }, scene) {
    const routes = legsOf(/** @type {Motion} */ (motion)).map(([[x1, y1], [x2, y2]]) =>
      svg("path", { class: "route", d: `M${x1 + 0.5} ${y1 + 0.5}L${x2 + 0.5} ${y2 + 0.5}` }),
    );
    const picture = canvas(scene);
    picture.append(...routes);
    return picture;
  },
  animate,
};
