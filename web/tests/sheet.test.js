// Prints a pack of each game to PDF, and reads the pages back. `ice`, `rush-hour` and `pdftotext` must be on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "sheet-"));
const browser = await launch();
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

/** @type {(program: string, args: string[], input?: string | Uint8Array) => string} */
const run = (program, args, input = "") => execFileSync(program, args, { input, stdio: "pipe" }).toString();

/** @type {Record<string, string>} */
const PACKS = {
  ice: "--part 1 --size 12x30 --min-moves 5 --max-moves 12",
  "rush-hour": "--min-steps 5 --max-steps 12",
};

for (const [program, wishes] of Object.entries(PACKS)) {
  for (const format of ["A4", "Letter"]) {
    test(`${program} on ${format}: six whole puzzles a page, and the answers apart`, async () => {
      const file = join(folder, `${program}.html`);
      run(program, ["solve", "--sheet", file], run(program, `generate --count 8 --ramp ${wishes}`.split(" ")));
      const page = await browser.newPage();
      await page.goto(pathToFileURL(file).href);
      const pages = run("pdftotext", ["-layout", "-", "-"], await page.pdf({ format }))
        .split("\f")
        .slice(0, -1);

      // The ramp gives each puzzle the length of its number, plus 4.
      const captions = pages.map((text) =>
        [...text.matchAll(/(\d+)\. +(\d+) (?:moves|steps)/g)].map((m) => m[1] + ":" + m[2]),
      );
      const all = Array.from({ length: 8 }, (_, index) => `${index + 1}:${index + 5}`);
      assert.deepEqual(captions, [all.slice(0, 6), all.slice(6), all]);
      assert.deepEqual(
        pages.map((text) => /Answers|\b(up|down|left)\b/i.test(text)),
        [false, false, true],
      );
    });
  }
}
