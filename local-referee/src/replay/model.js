// The games as data. Whatever a bot wrote reaches the page through textContent alone.

/** @typedef {{id: number, x: number, y: number, length: number, horizontal: boolean}} Car */
/** @typedef {{played: string[], message: string, line: ?string, stderr: string, ms: number,
 *   fault: ?string, needed: number, best: ?string[]}} Turn */
/** @typedef {{number: number, board: string, verdict: string, reason: ?string, optimal: number,
 *   cars: Car[], best: string[], turns: Turn[]}} Game */
/** @typedef {Partial<Turn> & {cars: Car[], needed: number, mark: string, id?: ?number,
 *   cost?: number, advice?: ?string[]}} Frame */

/** @type {(id: string) => any} */
const $ = (id) => document.getElementById(id);
/** @type {{games: Game[], limits: number[], faults: string[]}} */
const { games, limits, faults } = JSON.parse($("data").textContent);
/** @type {Record<string, number[]>} */
const WAYS = { UP: [0, -1], DOWN: [0, 1], LEFT: [-1, 0], RIGHT: [1, 0] };

/** @type {(tag: string, className: string, text?: string | number) => HTMLElement} */
const element = (tag, className, text = "") =>
  Object.assign(document.createElement(tag), { className, textContent: text });
/** Spells out control characters, and those that would reorder the text round them.
 * @type {(text: string) => string} */
const printable = (text) =>
  text.replace(/(?![\n\t]|\r\n)[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, (c) => `\\u{${c.charCodeAt(0).toString(16)}}`);
/** @type {(id: string, text: string | number, className?: string) => void} */
const write = (id, text, className = "") => Object.assign($(id), { textContent: printable(`${text}`), className });
/** @type {(count: number, noun: string) => string} */
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The turns over the optimum, with the steps that a lost game still needed.
 * @type {(game: Game) => number} */
const surplus = (game) => game.turns.length + game.turns.at(-1).needed - game.optimal;
/** @type {(game: Game) => string} */
const tone = (game) => (game.reason ? "losing" : surplus(game) ? "wasted" : "won");

/** @type {(car: Car, direction: string) => Car} */
const stepped = (car, direction) =>
  ({ ...car, x: car.x + WAYS[direction][0], y: car.y + WAYS[direction][1] });

/** The start, and the position after each turn.
 * @type {(game: Game) => Frame[]} */
function framesOf(game) {
  const all = [{ cars: game.cars, needed: game.optimal, best: game.best, mark: "" }];
  for (const turn of game.turns) {
    const before = all.at(-1);
    const [name, direction] = turn.played;
    const id = /^\+?\d+$/.test(name) ? Number(name) : null;
    const cars = before.cars.map((car) => (car.id === id && !turn.fault ? stepped(car, direction) : car));
    // At the turn limit, the last move is no worse than any other.
    const loses = game.reason && game.verdict !== "turn-limit" && all.length === game.turns.length;
    const cost = turn.needed - before.needed + 1;
    all.push({ ...turn, id, cars, cost, mark: loses ? "losing" : cost > 0 ? "wasted" : "" });
  }
  // Advice is a best move in the frame's own position. It is given on both sides of a turn that went wrong.
  return all.map((frame, index) => ({ ...frame, advice: frame.mark || all[index + 1]?.mark ? frame.best : null }));
}

/** Where a game is opened: at its loss, or else just before its first wasted move.
 * @type {(frames: Frame[]) => number} */
function turnOfInterest(frames) {
  const first = (/** @type {string} */ mark) => frames.findIndex((frame) => frame.mark === mark);
  return first("losing") > 0 ? first("losing") : Math.max(0, first("wasted") - 1);
}
