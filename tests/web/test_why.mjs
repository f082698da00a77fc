// Why? agrees with the table.
import assert from "node:assert/strict";
import { idle, link, onPage, rewrite, sees } from "./browser.mjs";
import { RUNAWAY } from "./games.mjs";

async function explain(page, position) {
  await page.fill("#position", position);
  await page.press("#position", "Enter");
}

export const tests = {
  "the query's param is set after the fields, which may follow its old value": onPage(
    link({
      game: "param a = 1\nparam b = a + 1\nposition h(n)\n  move -> h(n - k) for k in 1..b\n",
      query: "h(20) for param a in 3..5",
    }),
    async (page) => {
      await page.fill("#params [name=a]", "2");
      await page.fill("#params [name=b]", "a+2");
      await idle(page);
      await page.locator("button.cell").nth(1).click();
      await sees(page, "#explanation", /With a = 4:.*h\(20\) has value 0/s); // 20 % (b + 1)
    },
  ),

  "it says so if Stop ends its wait for the table": onPage(
    link({ game: RUNAWAY }),
    async (page) => {
      await page.click("#stop");
      await sees(page, "#explanation:not([aria-busy])", "Stopped");
    },
  ),

  "it keeps the params of the cell that was clicked": onPage(
    link({ example: "bash", query: "bash(10) for param m in 1..6" }),
    async (page) => {
      const isLost = /With m = 4:.*bash\(10\) has value 0/s;
      await page.locator("button.cell").nth(3).click();
      await sees(page, "#explanation", isLost);
      await page.check("#all-moves");
      await sees(page, "#explanation", "The rules, in bash(10)");
      await sees(page, "#explanation", isLost);
      await page.press("#position", "Enter");
      await idle(page);
      await sees(page, "#explanation", isLost);
      await sees(page, "#cells [aria-current]", "0");
      await page.check("#misere"); // a heap is lost if it leaves 1, modulo m + 1
      await sees(page, "#explanation", /With m = 4:.*bash\(10\)\s+N: .*take 4 +→ bash\(6\) +P/s);
      await page.uncheck("#misere");
      await sees(page, "#explanation", isLost);
      await explain(page, "11");
      await sees(page, "#explanation", /^With m = 3:\s*bash\(11\) has value 3/);
      assert.equal(await page.locator("#cells [aria-current]").count(), 0);
    },
  ),

  "a param that no variable shows is kept too": onPage(
    link({ example: "bash", query: "bash(10) for k in 1..2 where param m = 3 * k" }),
    async (page) => {
      await page.locator("button.cell").nth(1).click();
      await sees(page, "#explanation", /With m = 6:.*bash\(10\) has value 3/s);
    },
  ),

  "a long answer keeps its conclusion, and says what it leaves out": onPage(
    link({ example: "nim" }),
    async (page) => {
      await page.check("#all-moves");
      await explain(page, "5000");
      await sees(page, "#explanation", /nim\(4999\) .*mex\{0\.\.4999\} = 5000/s);
      await explain(page, "3 + 4 + 5");
      await sees(page, "#explanation .warning", "nim(3) + nim(4) + nim(5)");
    },
  ),

  "an answer that is too long for the page gets shorter lists": onPage(
    link({ game: `position h(n)\n  move "${"very ".repeat(70)}{k}" -> h(0) for k in 1..n` }),
    async (page) => {
      await page.check("#all-moves");
      await explain(page, "4000");
      await sees(page, "#explanation", /3800 more, too many to list\s+mex\{0\} = 1.*Basis/s);
      await rewrite(
        page,
        `position h(n)\n  move "${"long ".repeat(8000)}{k}" -> h(0) for k in 1..9 if n > 0`,
      );
      await sees(page, "#explanation", /has value 1.*middle of this answer is left out.*Basis/s);
    },
  ),
};
