// The plot. A point is found as a reader would find it, from the labels on the axes.
import assert from "node:assert/strict";
import {
  chooseTheme,
  downloaded,
  idle,
  link,
  onPage,
  PHONE,
  rewrite,
  sees,
  staysPut,
} from "./browser.mjs";

const GRUNDY = link({ example: "grundy", to: "2000" });

async function openPlot(page) {
  await page.click("#plot-tab");
  await page.locator("#plot-area").scrollIntoViewIfNeeded();
  await idle(page);
}

const nextFrame = (page) => page.evaluate(() => new Promise(requestAnimationFrame));

/** Where the numbers x and y meet on the screen. */
async function spot(page, x, y) {
  await nextFrame(page);
  const read = ([x, y]) => {
    const axes = document.querySelector("#plot-axes");
    const along = (side, attribute, wanted) => {
      const [[a, atA], [b, atB]] = [...axes.querySelectorAll(side)].map((label) =>
        [label.textContent, label.getAttribute(attribute)].map(Number),
      );
      return atA + ((wanted - a) * (atB - atA)) / (b - a);
    };
    const { left, top } = axes.getBoundingClientRect();
    return [left + along(".across", "x", x), top + along(".up", "y", y)];
  };
  return page.evaluate(read, [x, y]);
}

async function ticks(page) {
  await nextFrame(page);
  return page.locator("#plot-axes .across").allTextContents();
}

/** The red, green and blue that the canvas has there. */
async function colourAt(page, x, y) {
  const read = ([x, y]) => {
    const canvas = document.querySelector("#plot-points");
    const { left, top } = canvas.getBoundingClientRect();
    return [...canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data].slice(0, 3);
  };
  return page.evaluate(read, await spot(page, x, y));
}

async function press(page, ...keys) {
  for (const key of keys) await page.press("#plot-area", key);
}

export const tests = {
  "the top dot of Grundy's game names itself, and explains": onPage(GRUNDY, async (page) => {
    await openPlot(page);
    const top = await spot(page, 1882, 50);
    await staysPut(page, "#plot-area", async () => {
      await page.mouse.move(...top);
      await sees(page, "#plot-label", "grundy(1882) = 50");
      await page.mouse.click(...top);
    });
    await sees(page, "#explanation", "grundy(1882) has value 50");

    const light = await colourAt(page, 1882, 50);
    await page.evaluate(chooseTheme, "dark");
    const dark = await colourAt(page, 1882, 50);
    assert(light[2] > 100 && dark.every((part, i) => part > light[i]), `${light} and ${dark}`);

    assert.match(await downloaded(page, "#plot-save"), /^<svg .*grundy/s);
  }),

  "the wheel zooms about the pointer, and a drag is no click": onPage(GRUNDY, async (page) => {
    await openPlot(page);
    const [whole, before] = [await ticks(page), await spot(page, 1000, 20)];
    await page.mouse.move(...before);
    await staysPut(page, "#plot-area", async () => {
      await page.mouse.wheel(0, -300);
      await page.locator("#plot-area.zoomed").waitFor();
    });
    const [x, y] = await spot(page, 1000, 20);
    assert(Math.hypot(x - before[0], y - before[1]) < 2);
    const explained = await page.textContent("#explanation");
    await page.mouse.down();
    await page.mouse.move(x + 60, y, { steps: 3 });
    await page.mouse.up();
    assert(Math.abs((await spot(page, 1000, 20))[0] - x - 60) < 2);
    await idle(page);
    assert.equal(await page.textContent("#explanation"), explained);
    await page.click("#plot-reset");
    assert.deepEqual(await ticks(page), whole);
    await page.click("#plot-larger");
    assert.notDeepEqual(await ticks(page), whole);
    await page.click("#plot-smaller");
    assert.deepEqual(await ticks(page), whole);
  }),

  "the keyboard reaches a point, under its own params": onPage(
    link({ example: "bash", query: "bash(10) for param m in 1..6" }),
    async (page) => {
      await openPlot(page);
      await press(page, "PageUp");
      await sees(page, "#plot-label", /bash\(10\) = 4\s*m = 5/);
      await press(page, "ArrowLeft", "Enter");
      await sees(page, "#plot-label", /bash\(10\) = 0\s*m = 4/);
      await sees(page, "#explanation", "bash(10) has value 0");
    },
  ),

  "a lone point among 100,000 is seen, and long numbers are exact": onPage(
    link({ example: "nim", query: "a == 201 and b == 77 for a in 0..399, b in 0..249" }),
    async (page) => {
      await openPlot(page);
      await page.mouse.move(...(await spot(page, 201, 77)));
      await sees(page, "#plot-label", /true\s*a = 201, b = 77/);
      await page.fill("#query", "n + 1 for n in 9007199254740992..9007199254740995");
      await idle(page);
      await press(page, "End", "ArrowLeft");
      await sees(page, "#plot-label", /9007199254740995\s*n = 9007199254740994/);
    },
  ),

  "a game of graphs has a picture, and an error takes its place": onPage(
    link({ example: "arc_kayles" }),
    async (page) => {
      await openPlot(page);
      await sees(page, "#plot-notes", "play reaches from the start");
      await press(page, "End", "Enter");
      await sees(page, "#explanation", "arc_kayles([[0, 1]]) has value 1");
      await rewrite(page, "position p(n)\n  move -> p(1 / (n - n))");
      await sees(page, "#plot-notes .problem", "zero");
      assert(await page.isHidden("#plot-area"));
    },
  ),

  "fingers tap and pinch": onPage(
    link({ example: "wythoff", to: "20" }),
    async (page) => {
      await openPlot(page);
      const [x, y] = await spot(page, 6, 10);
      await staysPut(page, "#plot-area", () => page.touchscreen.tap(x, y));
      await sees(page, "#plot-label", "wythoff(6, 10) = 0");
      const session = await page.context().newCDPSession(page);
      const touch = (type, ...places) =>
        session.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: places.map((at, id) => ({ x: at, y, id })),
        });
      await touch("touchStart", x, x + 40);
      await touch("touchMove", x, x + 80);
      await touch("touchEnd");
      await page.locator("#plot-area.zoomed").waitFor();
      assert(Math.abs((await spot(page, 6, 10))[0] - x) < 2);
    },
    { ...PHONE, needsChromium: "only Chromium can be given two fingers" },
  ),
};
