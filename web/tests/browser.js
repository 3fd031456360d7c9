// Opens the built page from disk. PAGE holds its path, and CHROMIUM or FIREFOX that of the browser.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

// Without a GPU, painting 60 frames a second would take much of Firefox's time.
const firefoxUserPrefs = { "layout.frame_rate": 10 };

export const launch = () =>
  process.env.FIREFOX
    ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX, firefoxUserPrefs })
    : chromium.launch({ executablePath: process.env.CHROMIUM });

/** @type {(fields?: Record<string, string>) => string} */
export const link = (fields = {}) =>
  `${pathToFileURL(resolve(process.env.PAGE ?? "play.html"))}#${new URLSearchParams(fields)}`;
