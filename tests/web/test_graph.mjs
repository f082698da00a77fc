// The game graph.
import assert from "node:assert/strict";
import { downloaded, idle, link, onPage, rewrite, sees, staysPut } from "./browser.mjs";
import { HTML, RUNAWAY, TAKE_TWO } from "./games.mjs";

const names = (page) => page.locator("#graph-view .node title").allTextContents();
const arrows = (page, mark = "") => page.locator(`#graph-view .arrow${mark} path`).count();

async function draw(page, position, depth = "") {
  await page.click("#graph-tab");
  await page.fill("#graph-position", position);
  await page.fill("#graph-depth", depth);
  await page.click("#graph-draw");
  await idle(page);
}

/** Runs in the page. The arrows that pass behind a box, and so seem to begin there. */
function hiddenArrows() {
  const boxes = [...document.querySelectorAll("#graph-view .node")].map((it) => it.getBBox());
  const isCovered = ({ x, y }) =>
    boxes.some(
      (b) => x > b.x + 2 && x < b.x + b.width - 2 && y > b.y + 2 && y < b.y + b.height - 2,
    );
  return [...document.querySelectorAll("#graph-view path")].filter((path) => {
    const steps = Array.from({ length: path.getTotalLength() / 8 }, (_, i) => 8 * i);
    return steps.some((step) => isCovered(path.getPointAtLength(step)));
  }).length;
}

export const tests = {
  "a sum of bare numbers is warned of": onPage(link({ game: TAKE_TWO }), async (page) => {
    await draw(page, "1 + 2 + 3");
    await sees(page, "#graph-notes", /Warning.*from heap\(6\)/s);
  }),

  "it has the values and the winning moves, and a click explains": onPage(
    link({ game: TAKE_TWO }),
    async (page) => {
      await page.click("#graph-tab");
      await sees(page, "#graph-notes", /\d positions from heap/);
      await draw(page, "4");
      const expected = [0, 1, 2, 3, 4].map((n) => `heap(${n}): ${"PNN"[n % 3]}, value ${n % 3}`);
      assert.deepEqual((await names(page)).sort(), expected);
      assert.deepEqual([await arrows(page), await arrows(page, ".wins")], [7, 3]);
      assert.match(await downloaded(page, "#graph-csv"), /^0,heap\(4\),1,N,false,take 1,.*true$/m);
      assert.match(await downloaded(page, "#graph-dot"), /^digraph/m);

      const three = '#graph-view .node:has-text("heap(3)")';
      await staysPut(page, three, () => page.click(three));
      await sees(page, "#explanation", "heap(3) has value 0");
      await page.keyboard.press("ArrowDown");
      await page.keyboard.press("Enter");
      await sees(page, "#explanation", "heap(2) has value 2");
      await page.click("#graph-follow");
      await sees(page, "#graph-notes", "3 positions from heap(2)");

      await page.check("#misere");
      await idle(page);
      assert.deepEqual((await names(page)).sort(), ["heap(0): N", "heap(1): P", "heap(2): N"]);
    },
  ),

  "one that is too large is cut or refused, and says so": onPage(
    link({ example: "kayles" }),
    async (page) => {
      await draw(page, "5");
      assert.equal(await page.evaluate(hiddenArrows), 0);
      const width = async () => (await page.locator("#graph-view > svg").boundingBox()).width;
      const before = await width();
      await page.click("#graph-larger");
      assert((await width()) > before);
      await draw(page, "20");
      await sees(page, "#graph-notes", "too large to draw, so it stops at depth 1");
      assert.equal(await page.locator("#graph-view .node:not(.cut)").count(), 1);
      assert.equal(await page.evaluate(hiddenArrows), 0);
      await draw(page, "100000");
      await sees(page, "#graph-view", "Try a smaller position");
      assert(await page.isDisabled("#graph-csv"));
      await draw(page, "kales(3)");
      await sees(page, "#graph-view .problem", "kales");
    },
  ),

  "draws, scores and markup are shown for what they are": onPage(
    link({ game: `loopy\n${TAKE_TWO}  move "${HTML}" -> heap(n) if n == 3\n` }),
    async (page) => {
      await draw(page, "3"); // every other move loses, so both players pass for ever
      assert.match((await names(page))[0], /^heap\(3\): D/);
      assert.equal(await arrows(page, ".draws"), 1);
      const loop = await page.locator("#graph-view .draws path").evaluate((path) => {
        const [start, end] = [0, path.getTotalLength()].map((at) => path.getPointAtLength(at));
        return [start.x - end.x, start.y < end.y];
      });
      assert.deepEqual(loop, [0, true], "a pass leaves a box's side and comes back to it");
      await sees(page, "#graph-view", "<img src=x");
      assert.equal(await page.locator("#graph img").count(), 0);
      await rewrite(page, "position heap(n)\n  move -> heap(n - k) scores k for k in 1..2\n");
      await draw(page, "3"); // take 2, and the other takes 1
      assert.equal((await names(page))[0], "heap(3): margin 1");
    },
  ),

  "rules that never list their moves can be stopped": onPage(
    link({ game: RUNAWAY }),
    async (page) => {
      await page.click("#graph-tab");
      await page.click("#stop");
      await sees(page, "#graph-view", "Stopped");
      await rewrite(page, TAKE_TWO);
      await sees(page, "#graph-notes", "positions from heap");
    },
  ),
};
