// Starts the page, and hands each key to whatever is using the board.

import { mode, say } from "page/dom.js";
import "page/double-tap.js";
import { editKey } from "page/editor.js";
import { GRIDLOCK } from "page/examples.js";
import { playKey } from "page/gestures.js";
import { stopJob } from "page/job.js";
import { replayKey } from "page/replay.js";
import "page/onward.js";
import "page/score.js";
import "page/share.js";
import { warmUp } from "page/solver.js";
import { followLink } from "page/sources.js";
import { state } from "page/store.js";
import "page/table.js";

const KEYBOARDS = { play: playKey, replay: replayKey, edit: editKey };

addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  const isEscape = event.key === "Escape";
  if (event.altKey || target.closest(isEscape ? "dialog" : "input, select, textarea, dialog")) return;
  if (KEYBOARDS[mode()](event) || (isEscape && stopJob())) event.preventDefault();
});
for (const close of document.querySelectorAll(".close"))
  close.addEventListener("click", () => close.closest("dialog")?.close());
followLink();
if (state.isDamaged) say("Some of your saved progress is damaged. The rest is here.", "bad");
warmUp(GRIDLOCK);
