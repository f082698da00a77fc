// The table, and its reasons.
import assert from "node:assert/strict";
import { cells, link, onPage, rewrite, sees } from "./browser.mjs";
import { TAKE_TWO } from "./games.mjs";

export const tests = {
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

  "a query does not set a param, and a table that is cut off owns up to a formula": onPage(
    link({ example: "bash", query: "m=2" }),
    async (page) => {
      await sees(page, "#table-notes mark", /^=$/);
      await page.fill("#query", "bash(6 / (9000 - n)) for n in 0..9000");
      await sees(page, "#table-notes", /first 5000 .*formula, which is not proved/);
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
