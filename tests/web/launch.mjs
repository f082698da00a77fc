// Starts the system's own Chromium or Firefox, headless. WEB_BROWSER says which.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

export const BROWSER = process.env.WEB_BROWSER ?? "chromium";

// Playwright turns off updates and reports. These are the other things that Firefox asks of its
// makers unbidden; and with no proxy and no names, it cannot reach what is not listed.
const OFFLINE = {
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.topsites.contile.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};

/** Thrown by a test that cannot run in this browser. The message says why. */
export class Skipped extends Error {}

export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  assert(found, `there is no ${names[0]} on PATH: run \`make web-deps WEB_BROWSER=${BROWSER}\``);
  return found;
}

export async function launch() {
  if (BROWSER === "firefox") {
    return firefox.launch({
      channel: "moz-firefox", // an unpatched Firefox, driven by WebDriver BiDi
      executablePath: findProgram("firefox-esr", "firefox"),
      firefoxUserPrefs: { ...OFFLINE, "ui.useOverlayScrollbars": 1 },
      env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" }, // or it ignores services.settings.server
    });
  }
  if (BROWSER === "webkit") throw new Skipped("only the tour runs in WebKit");
  assert.equal(BROWSER, "chromium", "WEB_BROWSER must be chromium, firefox or webkit");
  return chromium.launch({
    executablePath: findProgram("chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-gpu", "--disable-quic"],
  });
}
