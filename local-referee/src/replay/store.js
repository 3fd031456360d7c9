// What is on show. Only `update` changes it, and all that is drawn follows from it.

/** @typedef {{filter: string, order: string, game: Game, turn: number, isPlaying: boolean, pointedAt?: number}} Choice
 * @typedef {Readonly<Choice & {listed: Game[], frames: Frame[], timer?: number}>} State */

const TURN_MS = 320;

/** `pointedAt` is the index of the vehicle that is hovered over or has the focus.
 * @type {Partial<State>} */
let state = {};

/** A new game opens at its turn of interest. Whatever picks a game or a turn pauses, unless it says otherwise.
 * @type {(change: Partial<Choice>) => void} */
function update(change) {
  const before = state;
  const { filter, order } = { ...before, ...change };
  const listed = filter === before.filter && order === before.order ? before.listed : listOf(filter, order);
  const game = change.game ?? (listed === before.listed ? before.game : (listed[0] ?? before.game ?? games[0]));
  const isSameGame = game === before.game;
  const frames = isSameGame ? before.frames : framesOf(game);
  const last = frames.length - 1;
  const turn = Math.max(0, Math.min(last, change.turn ?? (isSameGame ? before.turn : turnOfInterest(frames))));
  const isPlaying = turn < last && (change.isPlaying ?? (before.isPlaying && isSameGame && !("turn" in change)));
  const tick = () => update({ turn: state.turn + 1, isPlaying: true });
  const timer = isPlaying ? (before.timer ?? setInterval(tick, TURN_MS)) : void clearInterval(before.timer);
  const { pointedAt } = { ...(isSameGame && before), ...change };
  state = { filter, order, listed, game, frames, turn, isPlaying, timer, pointedAt };
  for (const draw of [drawList, drawBoard, drawDetails]) draw(state, before);
}
