// The link holds all that a reload would lose: the puzzle, the moves so far, and the editor's draft.

import { say } from "page/dom.js";

/** @typedef {Partial<Progress> & {game: Game, draft?: string}} Linked */

/** @returns {Linked} */
export function readLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const game = link.has("ice") ? "ice" : "rush";
  return {
    game,
    text: link.get(game) || undefined,
    steps: link.get("count") === "steps",
    played: link.get("played")?.split("-"),
    draft: link.get("draft") ?? undefined,
  };
}

/** A new puzzle is a new entry in the history, so that Back returns to the last one.
 * @type {(progress: Progress, options?: {draft?: Scene, isNew?: boolean}) => void} */
export function writeLink({ game, text, steps, played }, { draft, isNew } = {}) {
  const link = new URLSearchParams({ [game]: text });
  if (steps) link.set("count", "steps");
  if (played.length) link.set("played", played.join("-"));
  if (draft) link.set("draft", JSON.stringify(draft));
  try {
    history[isNew ? "pushState" : "replaceState"](null, "", `#${link}`);
  } catch {
    // Browsers limit the length of a link, and how often it changes.
    say("The browser would not update the link. Copy the puzzle and your moves before you reload.", "nudge");
  }
}
