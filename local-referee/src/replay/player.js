// What stands round the board, and the controls, keys and link that change what is on show.

/** What went wrong in the turn that led to this position.
 * @type {(now: State) => string} */
function blame({ game, frames, turn }) {
  const frame = frames[turn];
  if (frame.mark === "losing") return `The losing turn: ${game.reason}.`;
  if (game.verdict === "turn-limit" && frame === frames.at(-1))
    return `The turn limit is reached: earlier moves wasted ${plural(surplus(game), "turn")}.`;
  if (frame.fault) return `Illegal, so it costs a turn: ${frame.fault}.`;
  return frame.mark ? `A wasted move: it costs ${plural(frame.cost, "turn")}.` : "";
}

/** @type {(now: State) => string} */
function advice({ frames, turn }) {
  const [frame, next] = [frames[turn], frames[turn + 1]];
  const instead = next?.mark === "wasted" && !next.fault ? ` The bot's next, ${next.played.join(" ")}, is wasted.` : "";
  return frame.advice ? `The arrow shows a best move from here: ${frame.advice.join(" ")}.${instead}` : "";
}

/** @type {(now: State) => void} */
function showStderr({ game, frames, turn }) {
  // What explains a loss may have been written a turn or two before it.
  const isLoss = frames[turn].mark === "losing";
  write("stderr-title", isLoss ? "The end of its stderr" : "Stderr in this turn");
  write("stderr", isLoss ? game.turns.slice(-3).map((each) => each.stderr).join("") : frames[turn].stderr ?? "");
  $("stderr").scrollTop = $("stderr").scrollHeight;
}

/** @type {(now: State, before: Partial<State>) => void} */
function drawDetails(now, before) {
  const { game, frames, turn, listed } = now;
  const frame = frames[turn];
  $("play").textContent = now.isPlaying ? "Pause" : "Play";
  if (game !== before.game) drawGame(now);
  else if (turn === before.turn && listed === before.listed) return;
  [...$("chart").children].forEach((bar, index) => bar.classList.toggle("now", index === turn));
  write("message", frame.message ?? "");
  write("turn", `${turn} of ${game.turns.length}`);
  write("move", (frame.line ?? frame.played?.join(" ")) || "–", frame.mark);
  write("needed", frame.needed);
  write("time", turn ? `${frame.ms.toFixed(2)} of ${limits[turn > 1 ? 1 : 0]} ms` : "–");
  write("remark", `${blame(now)} ${advice(now)}`.trim(), frame.mark);
  showStderr(now);
  $("scrub").value = turn;
  // A button that is really disabled would drop the focus.
  $("first").ariaDisabled = $("back").ariaDisabled = turn === 0;
  $("last").ariaDisabled = $("next").ariaDisabled = turn === frames.length - 1;
  const list = ["filter", "order"].filter((id) => $(id).selectedIndex).map((id) => `&${id}=${$(id).value}`);
  history.replaceState(null, "", `#game=${game.number}&turn=${turn}${list.join("")}`);
}

/** @type {(turn: number) => void} */
const seek = (turn) => update({ turn });
/** @type {(by: number) => void} */
const changeGame = (by) => update({ game: state.listed[state.listed.indexOf(state.game) + by] });
const toggle = () => update({ isPlaying: !state.isPlaying, turn: state.turn % (state.frames.length - 1) });

/** After the last wasted or losing move comes the first again. */
function seekNextWaste() {
  const { frames, turn } = state;
  const marked = [...frames.keys()].filter((index) => frames[index].mark);
  seek(marked.find((index) => index > turn) ?? marked[0] ?? turn);
}

/** @type {(frame: Frame, index: number, frames: Frame[]) => HTMLElement} */
function barNode(frame, index, frames) {
  const node = element("div", frame.mark);
  const most = Math.max(...frames.map((each) => each.needed));
  node.style.setProperty("--height", `${(100 * frame.needed) / most}%`);
  node.title = `Turn ${index}: ${plural(frame.needed, "step")} needed`;
  node.onclick = () => seek(index);
  return node;
}

/** @type {(now: State) => void} */
function drawGame({ game, frames }) {
  write("shown", `Game ${game.number}`);
  $("chart").replaceChildren(...frames.map(barNode));
  $("scrub").max = game.turns.length;
  $("waste").ariaDisabled = !frames.some((frame) => frame.mark);
  const over = surplus(game) ? `${surplus(game)} over the optimum` : "the optimum";
  const won = `Won in ${plural(game.turns.length, "turn")}, ${over}`;
  const lost = game.verdict === "turn-limit" ? `Lost to the turn limit: ${game.reason}` : `Lost on turn ${game.turns.length}: ${game.verdict}`;
  write("verdict", game.reason ? lost : won, tone(game));
}

function followLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const among = (/** @type {object} */ choices, /** @type {string} */ id) =>
    Object.hasOwn(choices, link.get(id)) ? link.get(id) : Object.keys(choices)[0];
  const [filter, order] = [among(FILTERS, "filter"), among(ORDERS, "order")];
  const linked = games.find((each) => each.number === Number(link.get("game")));
  const game = linked ?? listOf(filter, order)[0] ?? games[0];
  const turn = Number.parseInt(link.get("turn"));
  update({ filter, order, game, turn: linked && turn >= 0 ? turn : turnOfInterest(framesOf(game)) });
}

/** @type {Record<string, () => void>} */
const KEYS = {
  " ": ($("play").onclick = toggle),
  w: ($("waste").onclick = seekNextWaste),
  W: seekNextWaste,
  Home: ($("first").onclick = () => seek(0)),
  End: ($("last").onclick = () => seek(Infinity)),
  ArrowLeft: ($("back").onclick = () => seek(state.turn - 1)),
  ArrowRight: ($("next").onclick = () => seek(state.turn + 1)),
  ArrowUp: () => changeGame(-1),
  ArrowDown: () => changeGame(1),
};

/** Whether the control that has the focus does something of its own with a key.
 * @type {(event: KeyboardEvent) => boolean} */
function isTaken({ key, target }) {
  if (key === " ") return Boolean(target.closest?.("button, summary, select, #stderr, #message"));
  return Boolean(target.closest?.(key.toLowerCase() === "w" ? "select" : "input, select, #stderr, #message"));
}

addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey || isTaken(event)) return;
  event.preventDefault();
  KEYS[event.key]();
});
// A button that was clicked would keep Space for itself. One that a key pressed has a `detail` of 0.
addEventListener("click", ({ detail, target }) => detail && target.closest("button")?.blur());
addEventListener("hashchange", followLink);
$("scrub").oninput = () => seek(Number($("scrub").value));
$("filter").onchange = $("order").onchange = () => update({ filter: $("filter").value, order: $("order").value });
writeSummary();
followLink();
