// Draws a position, and the move that would have been better.

const SIDE = 6;
/** @type {Record<string, string>} */
const ARROWS = { UP: "↑", DOWN: "↓", LEFT: "←", RIGHT: "→" };
/** @type {Car[]} */
let drawnCars = [];
/** The index of the vehicle that is hovered over or has the focus.
 * @type {number | undefined} */
let pointedAt;

/** @type {(node: HTMLElement, car: Car) => void} */
function place(node, { x, y, length, horizontal }) {
  const [left, top, width, height] = [x, y, horizontal ? length : 1, horizontal ? 1 : length]
    .map((cells) => `${(cells * 100) / SIDE}%`);
  Object.assign(node.style, { left, top, width, height });
}

/** @type {(index?: number) => void} */
function pointAt(index) {
  pointedAt = index;
  const car = drawnCars[index];
  const kind = car && (car.id === 0 ? "Red car" : car.length === 3 ? "Truck" : "Car");
  const axis = car?.horizontal ? "horizontal" : "vertical";
  write("hover", car ? `${kind} ${car.id} at (${car.x},${car.y}), length ${car.length}, ${axis}` : "");
}

/** @type {(car: Car, index: number) => HTMLElement} */
function carNode(car, index) {
  const node = element("div", "car", car.id);
  // Hues from yellow to violet, so that none is red.
  node.style.setProperty("--hue", `${45 + ((car.id * 97) % 255)}`);
  node.tabIndex = 0;
  node.onpointerenter = node.onfocus = () => pointAt(index);
  node.onmouseleave = node.onblur = () => pointAt(undefined);
  return node;
}

/** @type {(cars: Car[]) => void} */
function setUpBoard(cars) {
  const hadFocus = $("cars").contains(document.activeElement);
  $("cars").replaceChildren(...cars.map(carNode));
  if (hadFocus) $("cars").firstChild.focus();
}

/** @type {(frame: Frame, before?: Frame) => void} */
function drawBoard(frame, before) {
  drawnCars = frame.cars;
  frame.cars.forEach((car, index) => {
    const node = $("cars").children[index];
    node.className = `car ${car.id === 0 ? "red" : ""} ${car.id === frame.id ? `moved ${frame.mark}` : ""}`;
    place(node, car);
  });
  $("better").hidden = !frame.better;
  if (frame.better) {
    const [id, direction] = frame.better;
    place($("better"), stepped(before.cars.find((car) => car.id === Number(id)), direction));
    $("better").dataset.way = direction;
    $("better").firstChild.textContent = `${id} ${ARROWS[direction]}`;
  }
  pointAt(pointedAt);
}
