// Starts the page, and hands each key to whatever is using the board.

import { mode } from "page/dom.js";
import { editKey } from "page/editor.js";
import { GRIDLOCK } from "page/examples.js";
import { playKey } from "page/gestures.js";
import { replayKey } from "page/replay.js";
import "page/score.js";
import { warmUp } from "page/solver.js";
import { followLink } from "page/sources.js";

const KEYBOARDS = { play: playKey, replay: replayKey, edit: editKey };

addEventListener("keydown", (event) => {
  const isTaken = event.altKey || /** @type {Element} */ (event.target).closest("input, select, textarea, dialog");
  if (!isTaken && KEYBOARDS[mode()](event)) event.preventDefault();
});
followLink();
warmUp(GRIDLOCK);
