// An unpatched Firefox, which Playwright drives by WebDriver BiDi, and what that still lacks.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { firefox } from "playwright-core";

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
const AS_IN_CHROMIUM = {
  "browser.download.alwaysOpenPanel": false,
  "ui.useOverlayScrollbars": 1,
};

let downloadsPath;

export function launchFirefox(executablePath) {
  downloadsPath = mkdtempSync(join(tmpdir(), "grundy-downloads-"));
  process.on("exit", () => rmSync(downloadsPath, { recursive: true, force: true }));
  return firefox.launch({
    channel: "moz-firefox",
    executablePath,
    downloadsPath,
    firefoxUserPrefs: { ...OFFLINE, ...AS_IN_CHROMIUM },
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" }, // or it keeps its settings server
  });
}

/** Playwright does not hear of a blob's download, so this looks for the file. */
async function nextDownload() {
  const path = (name) => join(downloadsPath, name);
  for (const old of readdirSync(downloadsPath)) rmSync(path(old));
  for (let tries = 0; tries < 400; tries++) {
    await pause(50);
    const [name, ...parts] = readdirSync(downloadsPath);
    if (!name || parts.length > 0 || name.endsWith(".part")) continue;
    if (statSync(path(name), { throwIfNoEntry: false })?.size > 0) {
      return { suggestedFilename: () => name, path: async () => path(name) };
    }
  }
  assert.fail("nothing was downloaded");
}

/** Replaces the methods that would do nothing, or the wrong thing, and not say so. */
export function mendForFirefox(page) {
  const { waitForEvent } = Object.getPrototypeOf(page);
  page.waitForEvent = (name, ...how) =>
    name === "download" ? nextDownload() : waitForEvent.call(page, name, ...how);
  page.keyboard.insertText = (text) =>
    page.evaluate((it) => document.execCommand("insertText", false, it), text);
  page.tap = page.click;
}
