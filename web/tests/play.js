// What the tests of the page share. With SHOTS set to a folder, each test leaves a screenshot there.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, link } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

export const BOARD = "ooooooooooooAAoBoooooBoooooooooooooo";
export const LONGEST = "MMMLKJIHHLKJIoAAKJGGFooooEFoDDoECCBB";
/** `a` is in the way to the doors, and there is a box to push. */
export const ISLAND = "WWWWWWWW\nWR a 1 W\nWB#### W\nW #1 G#W\nWWWWWWWW\n";
/** Five helpers on open ice, and a goal that takes very long to settle. */
export const ENDLESS = [
  "#".repeat(34),
  ...Array.from({ length: 32 }, (_, y) => `#${({ 0: "Rabcde", 16: "G".padStart(17) }[y] ?? "").padEnd(32)}#`),
  "#".repeat(34),
].join("\n");
export const MARKUP = "</script><img src=x onerror=alert(1)>";
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

/** Makes each press seem to come a second after the last. */
function slowTaps() {
  let time = 0;
  Object.defineProperty(PointerEvent.prototype, "timeStamp", { get: () => (time += 1000) });
}

const browser = await launch();
after(() => browser.close());

/** @type {(name: string, fields: Record<string, string>, check: (page: Page) => Promise<void>, options?: object) => void} */
export function onPage(name, fields, check, options = {}) {
  const needsChromium = ["hasTouch", "colorScheme", "acceptDownloads"].some((option) => option in options);
  const skip = Boolean(process.env.FIREFOX) && needsChromium && "Playwright cannot do this in Firefox";
  test(name, { skip }, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce", ...options });
    const surprises = [];
    page.on("dialog", (what) => surprises.push(what));
    // This is how Firefox logs a worker that is ended in the middle of a job.
    page.on("pageerror", (what) => `${what}`.startsWith("uncaught exception: undefined") || surprises.push(what));
    page.on(
      "request",
      (request) =>
        request.isNavigationRequest() || /^(data|blob):/.test(request.url()) || surprises.push(request.url()),
    );
    try {
      // Only a person's second tap comes this soon, so the guard against it is tested apart.
      if (!name.includes("double tap")) await page.addInitScript(slowTaps);
      await page.goto(link(fields));
      await page.waitForSelector("[data-piece]", { state: "attached" });
      await check(page);
      if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
    } finally {
      await page.close();
      assert.deepEqual(surprises, []);
    }
  });
}

/** Waits until an element can be seen, with this text.
 * @type {(page: Page, id: string, text: string | RegExp) => Promise<void>} */
export async function sees(page, id, text) {
  const whole = typeof text === "string" ? new RegExp(`^${text.replace(/[^\w ]/g, "\\$&")}$`) : text;
  await page
    .locator(`#${id}`, { hasText: whole })
    .waitFor()
    .catch(async () => assert.fail(`#${id} says "${await page.textContent(`#${id}`)}", not ${text}`));
}

/** The middle of a cell on the screen.
 * @type {(page: Page, cell: number[]) => Promise<[number, number]>} */
export const pixelsOf = (page, cell) =>
  page.locator("#grid").evaluate((grid, [x, y]) => {
    const { left, top, width } = grid.getBoundingClientRect();
    const side = width / Number(getComputedStyle(grid).getPropertyValue("--columns"));
    return [left + (x + 0.5) * side, top + (y + 0.5) * side];
  }, cell);

/** @type {(page: Page, from: number[], to?: number[]) => Promise<void>} */
export async function drag(page, from, to = from) {
  await page.mouse.move(...(await pixelsOf(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelsOf(page, to)), { steps: 3 });
  await page.mouse.up();
}

/** @type {(page: Page, ...keys: string[]) => Promise<void>} */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** @type {(page: Page, what: string) => Promise<string>} */
export async function copied(page, what) {
  await page.click("#copy");
  await page.selectOption("#export", what);
  const text = await page.inputValue("#copied");
  await page.click("#copy-dialog button:text('Close')");
  return text;
}

/** @type {(page: Page, text: string) => Promise<void>} */
export async function paste(page, text) {
  if (!(await page.isVisible("#pasted"))) await page.click("#paste");
  await page.fill("#pasted", text);
  await page.click("#open-pasted");
}

/** @type {(page: Page, name: string) => Promise<void>} */
export const pickTool = (page, name) => page.locator("#tools button", { hasText: name }).first().click();

/** Plays a shortest answer, without the help that would cost stars.
 * @type {(page: Page) => Promise<void>} */
export async function win(page) {
  await sees(page, "optimum", /^\d+$/);
  await page.evaluate(async () => {
    const [game, { state }] = await Promise.all([import("page/game.js"), import("page/store.js")]);
    state.plans.known.get(state.start.key).plan.forEach(game.play);
  });
  await page.waitForSelector("#victory");
}
