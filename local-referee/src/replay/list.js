// The list of games, with its order and its filter. Only the chosen game is a tab stop.

/** @type {Record<string, (a: Game, b: Game) => number>} */
const ORDERS = {
  worst: (a, b) => Number(!a.reason) - Number(!b.reason) || surplus(b) - surplus(a),
  over: (a, b) => surplus(b) - surplus(a),
  played: (a, b) => a.number - b.number,
};
/** @type {Record<string, (game: Game) => boolean>} */
const FILTERS = {
  all: () => true,
  lost: (game) => Boolean(game.reason),
  over: (game) => !game.reason && surplus(game) > 0,
};
const MOST_OVER = games.reduce((most, game) => Math.max(most, surplus(game)), 1);

/** @type {(filter: string, order: string) => Game[]} */
const listOf = (filter, order) => games.filter(FILTERS[filter]).sort(ORDERS[order]);

/** @type {(game: Game) => HTMLElement} */
function gameNode(game) {
  const button = element("button", "", `Game ${game.number}`);
  const result = game.reason ? game.verdict : surplus(game) ? `${surplus(game)} over` : "optimal";
  button.append(element("span", tone(game), result));
  button.style.setProperty("--over", `${(100 * surplus(game)) / MOST_OVER}%`);
  return Object.assign(button, { title: game.board, tabIndex: -1, onclick: () => update({ game }) });
}

/** @type {(now: State, before: Partial<State>) => void} */
function drawList({ filter, order, listed, game }, before) {
  if (listed === before.listed && game === before.game) return;
  const hadFocus = $("games").contains(document.activeElement);
  [$("filter").value, $("order").value] = [filter, order];
  if (listed !== before.listed) {
    $("games").replaceChildren();
    listed.forEach((each) => $("games").append(gameNode(each)));
  }
  const old = $("games").querySelector("[aria-current]");
  const button = $("games").children[listed.indexOf(game)];
  old?.removeAttribute("aria-current");
  if (old) old.tabIndex = -1;
  if (!button) return;
  button.setAttribute("aria-current", "true");
  button.tabIndex = 0;
  button.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (hadFocus) button.focus();
}

function writeSummary() {
  const won = games.filter((game) => !game.reason);
  const over = plural(won.reduce((sum, game) => sum + surplus(game), 0), "turn");
  write("summary", `Won ${won.length} of ${plural(games.length, "game")}, with ${over} over the optimum`);
  $("faults").hidden = faults.length === 0;
  $("faults").firstElementChild.textContent = `${plural(faults.length, "board")} at fault, and not played`;
  $("faults").lastElementChild.textContent = faults.join("\n");
}
