// Starts the system's own Chromium or Firefox, headless. WEB_BROWSER says which.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { launchFirefox } from "./firefox.mjs";

export const BROWSER = process.env.WEB_BROWSER ?? "chromium";

/** Thrown by a test that cannot run in this browser. The message says why. */
export class Skipped extends Error {}

export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  assert(found, `there is no ${names[0]} on PATH: run \`make web-deps WEB_BROWSER=${BROWSER}\``);
  return found;
}

export async function launch() {
  if (BROWSER === "firefox") return launchFirefox(findProgram("firefox-esr", "firefox"));
  if (BROWSER === "webkit") throw new Skipped("only the tour runs in WebKit");
  assert.equal(BROWSER, "chromium", "WEB_BROWSER must be chromium, firefox or webkit");
  return chromium.launch({
    executablePath: findProgram("chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-gpu", "--disable-quic"],
  });
}
