// Draws a position, and the move that would have been better.

/** @type {Record<string, string>} */
const ARROWS = { UP: "↑", DOWN: "↓", LEFT: "←", RIGHT: "→" };
/** @type {Car[]} */
let drawnCars = [];
/** The index of the vehicle that is hovered over or has the focus.
 * @type {number | undefined} */
let pointedAt;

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
  const node = carElement(car, `${car.id}`, car.id, car.id === 0);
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
    node.classList.toggle("moved", car.id === frame.id);
    for (const mark of ["wasted", "losing"]) node.classList.toggle(mark, car.id === frame.id && frame.mark === mark);
    placeOnGrid(node, car);
  });
  $("better").hidden = !frame.better;
  if (frame.better) {
    const [id, direction] = frame.better;
    placeOnGrid($("better"), stepped(before.cars.find((car) => car.id === Number(id)), direction));
    $("better").dataset.way = direction;
    $("better").firstChild.textContent = `${id} ${ARROWS[direction]}`;
  }
  pointAt(pointedAt);
}
