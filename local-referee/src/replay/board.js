// Draws a position, and a best move in it where the bot went wrong.

/** @type {Record<string, string>} */
const ARROWS = { UP: "↑", DOWN: "↓", LEFT: "←", RIGHT: "→" };

/** @type {(car: Car) => string} */
function describe({ id, x, y, length, horizontal }) {
  const kind = id === 0 ? "Red car" : length === 3 ? "Truck" : "Car";
  return `${kind} ${id} at (${x},${y}), length ${length}, ${horizontal ? "horizontal" : "vertical"}`;
}

/** @type {(car: Car, index: number) => HTMLElement} */
function carNode(car, index) {
  const node = carElement(car, `${car.id}`, car.id, car.id === 0);
  Object.assign(node, { tabIndex: 0, role: "img" });
  node.onpointerenter = node.onfocus = () => update({ pointedAt: index });
  node.onblur = () => state.pointedAt === index && update({ pointedAt: undefined });
  // A finger leaves at the end of every tap.
  node.onpointerleave = ({ pointerType }) => pointerType === "mouse" && node.onblur();
  return node;
}

/** @type {(now: State, before: Partial<State>) => void} */
function drawBoard({ game, frames, turn, pointedAt }, before) {
  const frame = frames[turn];
  const hadFocus = $("cars").contains(document.activeElement);
  if (game !== before.game) $("cars").replaceChildren(...game.cars.map(carNode));
  frame.cars.forEach((car, index) => {
    const node = $("cars").children[index];
    node.classList.toggle("moved", car.id === frame.id);
    for (const mark of ["wasted", "losing"]) node.classList.toggle(mark, car.id === frame.id && frame.mark === mark);
    node.ariaLabel = describe(car);
    placeOnGrid(node, car);
  });
  $("better").hidden = !frame.advice;
  if (frame.advice) {
    const [id, direction] = frame.advice;
    placeOnGrid($("better"), frame.cars.find((car) => car.id === Number(id)));
    $("better").dataset.way = direction;
    $("better").firstChild.textContent = ARROWS[direction];
  }
  write("hover", frame.cars[pointedAt] ? describe(frame.cars[pointedAt]) : "");
  if (hadFocus && game !== before.game) $("cars").firstChild.focus();
}
