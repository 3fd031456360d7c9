"use strict";
// Cars on a grid, for both pages: the replay, and the games in web/. The styles are in cars.css.

/** A cell, or a row or column of them.
 * @typedef {{x: number, y: number, length?: number, horizontal?: boolean}} Span */

/** @type {(node: HTMLElement, span: Span) => void} */
function placeOnGrid(node, { x, y, length = 1, horizontal = true }) {
  const [across, down] = horizontal ? [length, 1] : [1, length];
  node.classList.add("on-grid");
  for (const [name, cells] of Object.entries({ x, y, across, down })) node.style.setProperty(`--${name}`, `${cells}`);
}

/** One for each car that CodinGame can have. They differ in lightness as well as hue, and none is red. */
const CAR_PAINTS = [
  "#ffe119", "#4f8cff", "#3cb44b", "#f5a9e1", "#ff9a3c", "#42d4f4", "#b06cf0", "#f4f4f4",
  "#bfef45", "#b98552", "#aaffc3", "#98a2ad", "#2aa198", "#ffd8b1", "#c9c2ff",
];

/** `shade` is any whole number, and picks the paint of a car that is not red.
 * @type {(span: Span, label: string, shade: number, isRed: boolean) => HTMLElement} */
function carElement(span, label, shade, isRed) {
  const node = document.createElement("div");
  node.append(Object.assign(document.createElement("span"), { textContent: label }));
  node.classList.add("car");
  node.classList.toggle("red", isRed);
  node.classList.toggle("truck", !isRed && span.length !== 2);
  node.classList.toggle("upright", !span.horizontal);
  if (!isRed) node.style.setProperty("--paint", CAR_PAINTS[shade % CAR_PAINTS.length]);
  placeOnGrid(node, span);
  return node;
}

