// Small helpers for elements. Text from a link or a paste reaches the page only through these, as text.

import { state } from "page/store.js";

/** The element with an id, which page.html has.
 * @type {(id: string) => HTMLElement} */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** The same, for an input, a select or a text area.
 * @type {(id: string) => HTMLInputElement} */
export const field = (id) => /** @type {HTMLInputElement} */ ($(id));

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  node.append(...children);
  return node;
}

/** A picture of one cell.
 * @type {(...shapes: Node[]) => SVGElement} */
export const tile = (...shapes) => svg("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" }, ...shapes);

/** One of the shapes that page.html defines.
 * @type {(id: string, at?: Point) => SVGElement} */
export const shape = (id, [x, y] = [0, 0]) => svg("use", { href: `#${id}`, x, y });

/** A button that is really disabled would drop the focus.
 * @type {(id: string, isEnabled: boolean) => void} */
export const enable = (id, isEnabled) => void ($(id).ariaDisabled = `${!isEnabled}`);

/** @type {(id: string) => HTMLDialogElement} */
export const dialog = (id) => /** @type {HTMLDialogElement} */ ($(id));

/** @type {(className: string, action: () => unknown, ...children: (Node | string)[]) => HTMLElement} */
export const button = (className, action, ...children) =>
  Object.assign(element("button", className, ...children), { type: "button", onclick: action });

for (const type of ["keydown", "pointerdown"])
  addEventListener(type, () => (state.input.isTyping = type === "keydown"), true);

/** Gives the board the keys, unless someone is going through a list or a field with them. */
export function focusBoard() {
  if (!(state.input.isTyping && document.activeElement?.matches("main :is(select, input):not(#scrub)")))
    $("frame").focus({ preventScroll: true });
}

/** @type {(id: string, action: () => unknown) => void} */
export const onClick = (id, action) => $(id).addEventListener("click", () => $(id).ariaDisabled === "true" || action());

/** Shows a message, which screen readers also speak.
 * @type {(text: string, tone?: "" | "good" | "bad" | "nudge") => void} */
export const say = (text, tone = "") => void Object.assign($("message"), { textContent: text, className: tone });

/** @type {(error: unknown) => void} */
export const complain = (error) => say(/** @type {Error} */ (error).message, "bad");

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Runs an action, and shows the library's message if it throws one.
 * @type {(action: () => void) => void} */
export function attempt(action) {
  try {
    action();
  } catch (error) {
    complain(error);
  }
}

export const mode = () => state.mode;

/** @type {(wanted: State["mode"]) => void} */
export function setMode(wanted) {
  document.body.dataset.mode = state.mode = wanted;
  // On a phone, the button that did this may be below the board.
  scrollTo(0, 0);
  focusBoard();
  document.dispatchEvent(new Event("mode"));
}
