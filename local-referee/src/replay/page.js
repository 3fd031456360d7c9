"use strict";
// Whatever a bot wrote reaches the page through textContent alone.
const $ = (id) => document.getElementById(id);
const { games, limits } = JSON.parse($("data").textContent);
const WAYS = { UP: [0, -1], DOWN: [0, 1], LEFT: [-1, 0], RIGHT: [1, 0] };
const TURN_MS = 320;
let index, game, frames, turn, timer, hovered;

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function write(id, text, className = "") {
  Object.assign($(id), { textContent: text, className });
}

const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const percent = (cells) => `${(cells * 100) / 6}%`;
const surplus = (game) => game.turns.length - game.optimal;
const tone = (game) => (game.verdict !== "won" ? "losing" : surplus(game) ? "wasted" : "won");

/** The start, and the position after each turn. */
function framesOf(game) {
  const all = [{ cars: game.cars, needed: game.optimal, mark: "" }];
  for (const played of game.turns) {
    const before = all.at(-1);
    const id = /^\+?\d+$/.test(played.played[0]) ? Number(played.played[0]) : null;
    const [dx, dy] = played.fault ? [0, 0] : WAYS[played.played[1]];
    const cars = before.cars.map((car) => (car.id === id ? { ...car, x: car.x + dx, y: car.y + dy } : car));
    const loses = game.verdict !== "won" && all.length === game.turns.length;
    const cost = played.needed - before.needed + 1;
    all.push({ ...played, id, cars, cost, mark: loses ? "losing" : cost > 0 ? "wasted" : "" });
  }
  return all;
}

function describeHovered() {
  const car = frames[turn].cars[hovered];
  const kind = car && (car.id === 0 ? "Red car" : car.length === 3 ? "Truck" : "Car");
  const axis = car?.horizontal ? "horizontal" : "vertical";
  write("hover", car ? `${kind} ${car.id} at (${car.x},${car.y}), length ${car.length}, ${axis}` : "");
}

function remark(frame) {
  if (frame.mark === "losing") return `The losing turn: ${game.reason}`;
  if (frame.fault) return `Illegal, so it costs a turn: ${frame.fault}`;
  return frame.mark ? `A wasted move: it costs ${plural(frame.cost, "turn")}.` : "";
}

function show(wanted) {
  turn = Math.max(0, Math.min(frames.length - 1, wanted));
  const frame = frames[turn];
  frame.cars.forEach((car, i) => {
    const node = $("grid").children[i];
    node.className = `car ${car.id === 0 ? "red" : ""} ${car.id === frame.id ? `moved ${frame.mark}` : ""}`;
    Object.assign(node.style, { left: percent(car.x), top: percent(car.y) });
  });
  [...$("chart").children].forEach((bar, i) => bar.classList.toggle("now", i === turn));
  write("message", frame.message ?? "");
  $("message").title = frame.message ?? "";
  write("turn", `${turn} of ${game.turns.length}`);
  write("move", frame.played?.join(" ").trim() || "–", frame.mark);
  write("needed", frame.needed);
  write("time", turn ? `${frame.ms.toFixed(2)} of ${limits[turn > 1 ? 1 : 0]} ms` : "–");
  write("remark", remark(frame), frame.mark);
  write("stderr", frame.stderr ?? "");
  $("scrub").value = turn;
  $("first").disabled = $("back").disabled = turn === 0;
  $("last").disabled = $("next").disabled = turn === frames.length - 1;
  describeHovered();
}

function pause() {
  timer = clearInterval(timer);
  $("play").textContent = "Play";
}

function seek(wanted) {
  pause();
  show(wanted);
}

function toggle() {
  if (timer) return pause();
  if (turn === frames.length - 1) show(0);
  $("play").textContent = "Pause";
  timer = setInterval(() => (turn + 1 < frames.length - 1 ? show : seek)(turn + 1), TURN_MS);
}

function carNode(car, i) {
  const node = element("div", "car", car.id);
  const [width, height] = car.horizontal ? [car.length, 1] : [1, car.length];
  Object.assign(node.style, { width: percent(width), height: percent(height) });
  node.style.setProperty("--hue", 45 + ((car.id * 97) % 255));
  node.tabIndex = 0;
  node.onpointerenter = node.onfocus = () => ((hovered = i), describeHovered());
  node.onmouseleave = node.onblur = () => ((hovered = undefined), describeHovered());
  return node;
}

function barNode(frame, i) {
  const node = element("div", frame.mark);
  node.style.setProperty("--height", `${(100 * frame.needed) / Math.max(...frames.map((f) => f.needed))}%`);
  node.title = `Turn ${i}: ${plural(frame.needed, "step")} needed`;
  node.onclick = () => seek(i);
  return node;
}

function select(wanted) {
  $("games").children[index]?.removeAttribute("aria-current");
  index = Math.max(0, Math.min(games.length - 1, wanted));
  $("games").children[index].setAttribute("aria-current", "true");
  $("games").children[index].scrollIntoView({ block: "nearest", inline: "nearest" });
  game = games[index];
  frames = framesOf(game);
  $("grid").replaceChildren(...game.cars.map(carNode));
  $("chart").replaceChildren(...frames.map(barNode));
  $("scrub").max = game.turns.length;
  const over = surplus(game) ? `${surplus(game)} over the optimum` : "the optimum";
  const won = `Won in ${plural(game.turns.length, "turn")}, ${over}`;
  write("verdict", game.reason ? `Lost on turn ${game.turns.length}: ${game.verdict}` : won, tone(game));
  seek(0);
}

games.forEach((game, i) => {
  const button = element("button", "", `Game ${game.number}`);
  button.append(element("span", tone(game), game.reason ? game.verdict : `won in ${game.turns.length}`));
  button.title = game.board;
  button.onclick = () => select(i);
  $("games").append(button);
});
const won = games.filter((game) => !game.reason);
const over = plural(won.reduce((sum, game) => sum + surplus(game), 0), "turn");
write("summary", `Won ${won.length} of ${plural(games.length, "game")}, with ${over} over the optimum`);

const KEYS = {
  " ": ($("play").onclick = toggle),
  Home: ($("first").onclick = () => seek(0)),
  End: ($("last").onclick = () => seek(Infinity)),
  ArrowLeft: ($("back").onclick = () => seek(turn - 1)),
  ArrowRight: ($("next").onclick = () => seek(turn + 1)),
  ArrowUp: () => select(index - 1),
  ArrowDown: () => select(index + 1),
};
$("scrub").oninput = () => seek(Number($("scrub").value));
addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
select(games.findIndex((game) => game.reason));
