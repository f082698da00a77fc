// The table, and its reasons.
import assert from "node:assert/strict";
import { cells, idle, link, onPage, PHONE, rewrite, sees, staysPut } from "./browser.mjs";
import { TAKE_TWO } from "./games.mjs";

/** Runs in the page. */
function titleAtCentre(box) {
  const { x, y, width, height } = box.getBoundingClientRect();
  const cell = document.elementFromPoint(x + width / 2, y + height / 2).closest("td");
  return cell.querySelector("button").title;
}

export const tests = {
  "a large grid shows its corner, and scrolls to its far end": onPage(
    link({ example: "wythoff", to: "1000" }),
    async (page) => {
      await sees(page, "[title='wythoff(8, 13)'].losing", "0");
      await sees(page, "[title='wythoff(13, 8)'].losing", "0");
      await idle(page);
      await page.locator("#cells").evaluate((box) => {
        const { width, height } = box.querySelector("td").getBoundingClientRect();
        box.scrollTo(995 * width, 612 * height);
      });
      // Wythoff: the 382nd losing pair is (618, 1000), the floors of 382φ and 382φ².
      await page.click("[title='wythoff(618, 1000)'].losing");
      await sees(page, "#explanation", /wythoff\(618, 1000\).*P: the player to move loses/s);
      const [, a, b] = /(\d+), (\d+)/.exec(await page.locator("#cells").evaluate(titleAtCentre));
      assert(a > 612 && a < 625 && b > 985, `${a}, ${b}`);
      for (let i = 0; i < 3; i++) await page.keyboard.press("ArrowDown");
      assert.equal(await page.getAttribute(":focus", "title"), "wythoff(621, 1000)");
    },
  ),

  "the query field takes a position as the other fields do": onPage(
    link({ example: "nim", query: "1 1 1" }),
    async (page) => {
      await sees(page, "#cells tbody", "nim(1) + nim(1) + nim(1)1");
      await page.fill("#query", "3 + 4 + 5");
      await sees(page, "#cells tbody", "nim(12)12");
      await sees(page, "#table-notes .warning", "3 4 5");
    },
  ),

  "a click on a cell does not change where a game starts": onPage(
    link({ example: "bash" }),
    async (page) => {
      await page.click("[title='bash(41)']");
      await sees(page, "#explanation", "bash(41)");
      await page.click("#play-tab");
      await page.locator("#play-position[placeholder='bash(15)']").waitFor();
      assert.equal(await page.inputValue("#play-position"), "");
    },
  ),

  "a period that comes late moves no cell, and is offered as a fold": onPage(
    link({
      game: TAKE_TWO,
      query: "heap(n + len([k for k in n..n + 1500 if k * k % 7 == 3])) for n in 0..2500",
    }),
    async (page) => {
      const cell = page.locator("[title='heap(14)']");
      const before = await cell.boundingBox();
      await sees(page, "#period", "Period 3");
      assert.deepEqual(await cell.boundingBox(), before);
      await page.check("#fold");
      assert.equal(await page.locator("#cells thead th").count(), 1 + 12);
    },
    PHONE,
  ),

  "on a phone a tap moves nothing, and leads to the explanation": onPage(
    link({ example: "bash" }),
    async (page) => {
      const cell = "[title='bash(2)']";
      await staysPut(page, cell, () => page.click(cell));
      await sees(page, "#peek", "bash(2) has value 2");
      await page.click("#plot-tab");
      assert(await page.isHidden("#peek"));
      await page.click("#table-tab");
      await page.click(cell);
      await page.click("#peek-read");
      const { y } = await page.locator("#explanation").boundingBox();
      assert(y > 0 && y < PHONE.viewport.height - 100);
      assert(await page.isHidden("#peek"));
    },
    PHONE,
  ),

  "a table that gets slow shows its start": onPage(
    link({ game: `${TAKE_TWO}  move -> heap(0) if n > 4 for k in 1..1e18 if k * n % 7 == 8` }),
    async (page) => {
      await sees(page, "#table-notes", "it is slow");
      assert.deepEqual(await cells(page), ["0", "1", "2", "0"]);
    },
  ),

  "a query's cells keep their digits and their params": onPage(
    link({ example: "bash", query: "bash(n) for param m in [4, 6], n in [2**53 + 1]" }),
    async (page) => {
      await sees(page, "#cells", "9007199254740993");
      assert.deepEqual(
        await cells(page),
        [5n, 7n].map((p) => String((2n ** 53n + 1n) % p)),
      );
      await page.click("button.cell");
      await sees(page, "#explanation", /With m = 4.*bash\(9007199254740993\) has value 3/);
    },
  ),

  "a query does not set a param, and a table that is cut off says so": onPage(
    link({ example: "bash", query: "m=2" }),
    async (page) => {
      await sees(page, "#table-notes mark", /^=$/);
      await page.fill("#query", "bash(6 / (9000 - n)) for n in 0..9000");
      await sees(page, "#table-notes", /first 5000 /);
      await page.fill("#query", "bash(6 / (9 - n)) for n in 0..9");
      await sees(page, "#table-notes", /zero.*formula, which is not proved/);
      assert.equal((await cells(page)).length, 9);
    },
  ),

  "games of every kind are shown": onPage(link({ example: "wythoff" }), async (page) => {
    await sees(page, "table.grid [title='wythoff(3, 5)'].losing", "0");
    await page.selectOption("#examples", "traffic");
    await sees(page, "[title='car(5)']", "∞");
    await page.selectOption("#examples", "coin_row");
    await page.click("table.rows [title='coin_row([1, 1])']:not(.losing)");
    await sees(page, "#explanation", "coin_row([1, 1]) has margin 0");
    await rewrite(
      page,
      'position word(s: text)\n  move -> word(s[1..]) if len(s) > 0\ndef start = word("abc")',
    );
    await page.click(`table.rows [title='word("bc")'].losing`);
    await sees(page, "#explanation", 'word("bc") has value 0');
  }),
};
