// The page as a whole.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { idle, link, onPage, PAGE, rewrite, sees, startGame } from "./browser.mjs";
import { HTML, RUNAWAY, TAKE_TWO } from "./games.mjs";

async function tabTo(page, selector, key = "Tab") {
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press(key);
    if (await page.evaluate((it) => document.activeElement.matches(it), selector)) return;
  }
  assert.fail(`${key} does not reach ${selector}`);
}

export const tests = {
  "a runaway in a link is stopped, or typed over": onPage(link({ game: RUNAWAY }), async (page) => {
    await page.click("#stop");
    await sees(page, "#values-card", "Stopped");
    await page.locator("#stop").waitFor({ state: "hidden" });
    await page.click("#run");
    await page.locator("#stop").waitFor();
    await rewrite(page, TAKE_TWO);
    await sees(page, "#period", "Period 3");
  }),

  "the page recovers from a limit, and from a trap": onPage(
    PAGE,
    async (page) => {
      await sees(page, "#explanation", "bash(6)");
      await page.fill("#position", "len(reversed(0..1e9))");
      await page.press("#position", "Enter");
      await sees(page, "#explanation", /memory limit.*ask for less/);
      for (const worker of page.workers()) {
        await worker.evaluate(() => {
          TextEncoder.prototype.encode = () => {
            throw new WebAssembly.RuntimeError("unreachable");
          };
        });
      }
      await page.fill("#position", "5 6");
      await page.press("#position", "Enter");
      await sees(page, "#explanation", "broke down");
      await page.press("#position", "Enter");
      await sees(page, "#explanation", "bash(5) + bash(6) has value 3");
    },
    { needsChromium: "Playwright cannot run code in a worker of Firefox" },
  ),

  "HTML in a link stays text": onPage(
    link({
      name: HTML,
      game: `param s = "x"\n${TAKE_TWO.replace("take {k}", HTML)}claim "${HTML}": true`,
      "param.s": `"${HTML}"`,
    }),
    async (page) => {
      await sees(page, "#explanation", HTML);
      await page.click("#check");
      await sees(page, "#marks", HTML);
      await page.click("#plot-tab");
      await page.locator("#plot-area").waitFor();
      await startGame(page, "5");
      await page.click(".move");
      await sees(page, "#history", HTML);
      await page.fill("#position", HTML);
      await page.press("#position", "Enter");
      await sees(page, "#explanation .problem", HTML);
      assert.equal(await page.locator("b, img[src=x]").count(), 0);
      assert.equal(await page.evaluate(() => window.hacked), undefined);
    },
  ),

  "the keyboard reaches everything, and is never trapped": onPage(PAGE, async (page) => {
    await sees(page, "#period", "Period 4");
    await tabTo(page, ".cm-content");
    await tabTo(page, "button.cell");
    for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await sees(page, "#explanation", "bash(13) has value 1");
    await tabTo(page, "#position");
    await tabTo(page, "#table-tab", "Shift+Tab");
    for (let i = 0; i < 2; i++) await page.keyboard.press("ArrowRight");
    await tabTo(page, "#play-position");
    await page.keyboard.press("Enter");
    await sees(page, "#standing", "bash(15)");
    await tabTo(page, ".move");
    await page.keyboard.press("Enter");
    await sees(page, "#history", "bash(14)");
    await page.keyboard.press("Tab");
    assert(await page.evaluate(() => document.activeElement.matches(".move")));
  }),

  "a dark phone has no sideways scroll": onPage(
    link({ example: "traffic" }),
    async (page) => {
      const fits = async () =>
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      await sees(page, "#explanation", "car(");
      await fits();
      await page.selectOption("#examples", "wythoff");
      await sees(page, "#explanation", "wythoff(");
      await fits();
      await page.click("#plot-tab");
      await page.locator("#plot-area").waitFor();
      await fits();
      await startGame(page, "3 4 5 6");
      await sees(page, "#verdict", "Your move");
      await fits();
      const scheme = () => page.evaluate(() => getComputedStyle(document.body).colorScheme);
      assert.equal(await scheme(), "dark");
      await page.click("#theme");
      assert.equal(await scheme(), "light");
    },
    { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
  ),

  "a quick second click counts, unless something else has come under it": onPage(
    link({ example: "cram" }),
    async (page) => {
      const clickAt = async ({ x, y, width, height }, clickCount) => {
        await page.mouse.move(x + width / 2, y + height / 2);
        await page.mouse.down({ clickCount });
        await page.mouse.up({ clickCount });
      };
      const place = (selector) => page.locator(selector).last().boundingBox();
      await idle(page);
      await startGame(page, "start");
      await idle(page);
      await clickAt(await place("[data-touch='cell 0 1 1']"), 1);
      await clickAt(await place("[data-touch='cell 0 1 2']"), 2);
      await sees(page, "#history", "b2 c2");

      await page.evaluate(() => {
        const lid = document.body.appendChild(document.createElement("button"));
        Object.assign(lid.style, { position: "fixed", inset: 0, width: "100%", zIndex: 999 });
        lid.addEventListener("click", () => lid.remove());
      });
      for (const count of [1, 2]) await clickAt(await place("#plot-tab"), count);
      assert(await page.isVisible("#play"));
    },
    { needsChromium: "it counts the clicks as it is told to" },
  ),

  "a reload keeps the view and the course, and no other arrival does": onPage(
    link({ example: "nim", lesson: 2 }),
    async (page) => {
      const shown = async () => {
        await idle(page);
        return [await page.isVisible("#play"), await page.isVisible("#course")];
      };
      await sees(page, "#course-title", "2. P and N");
      await page.click("#play-tab");
      for (const isOpen of [false, true]) {
        await page.click("#course-button");
        await page.reload();
        assert.deepEqual(await shown(), [true, isOpen]);
      }
      await page.goto("about:blank");
      await page.goto(PAGE);
      assert.deepEqual(await shown(), [false, false]);
    },
  ),

  async "the page is served on localhost, and asks for nothing more"() {
    const script = fileURLToPath(new URL("../../runtime/clients/web/serve.mjs", import.meta.url));
    const server = spawn(process.execPath, [script, process.env.PLAYGROUND, "0"]);
    try {
      const [said] = await once(server.stdout, "data", { signal: AbortSignal.timeout(20_000) });
      const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(said);
      await onPage(address, async (page) => {
        await sees(page, "#period", "Period 4");
        const policy = await page.getAttribute("meta[http-equiv]", "content");
        assert.match(policy, /^default-src 'none';/);
        assert.doesNotMatch(policy, /connect-src|https?:|'self'/);
      })();
    } finally {
      server.kill();
    }
  },
};
