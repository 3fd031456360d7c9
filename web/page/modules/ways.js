// The four directions.

/** @type {Record<Way, Point>} */
export const OFFSETS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
/** @type {Record<Way, string>} */
export const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };
/** @type {Record<string, Way | undefined>} */
export const ARROW_KEYS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };

/** The direction that is nearest to a displacement.
 * @type {(dx: number, dy: number) => Way} */
export const wayOf = (dx, dy) => (Math.abs(dx) >= Math.abs(dy) ? (dx > 0 ? "right" : "left") : dy > 0 ? "down" : "up");

/** The cell that holds a place on the board.
 * @type {(place: Point) => Point} */
export const cellOf = ([x, y]) => [Math.floor(x), Math.floor(y)];

/** @type {(a: Point, b: Point) => boolean} */
export const isSame = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
