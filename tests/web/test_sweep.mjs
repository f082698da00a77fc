// Sweeps.
import assert from "node:assert/strict";
import {
  downloaded,
  idle,
  link,
  onPage,
  PHONE,
  rewrite,
  sees,
  staysPut,
  submitDuringEdit,
} from "./browser.mjs";
import { TAKE_TWO } from "./games.mjs";

/** The period of taking from a to m at a time is a + m. */
const SPAN = "param m = 3\nparam a = 1\nposition heap(n)\n  move -> heap(n - k) for k in a..m\n";
const ENDLESS_AT_THREE = `param m = 1
position heap(n)
  move -> heap(n - k) for k in 1..m
  move -> heap(0) for k in 1..(if m == 3 then 1e18 else 0) if k * n % 7 == 8
`;

const rows = (page) =>
  page.$$eval("#sweep tbody tr", (all) => all.map((it) => [...it.cells].map((c) => c.textContent)));

async function start(page, ...ranges) {
  await page.click("#sweep-tab");
  for (const [i, range] of ranges.entries()) {
    await page.locator("#sweep-ranges input").nth(i).fill(range);
  }
  await page.click("#sweep-form .primary");
}

async function sweep(page, ...ranges) {
  await start(page, ...ranges);
  await idle(page);
}

export const tests = {
  "codes are swept without the query of the page's game": onPage(
    link({ example: "nim", query: "nim(n) for n in 0..9" }),
    async (page) => {
      await sweep(page, "0.3?");
      assert.equal((await rows(page)).length, 8);
    },
  ),

  "each game has a row, and a click on one sets all its params": onPage(
    link({ game: SPAN }),
    async (page) => {
      await sweep(page, "m=2..9", "a = 2");
      const expected = [2, 3, 4, 5, 6, 7, 8, 9].map((m) => [
        `${m}`,
        "proved",
        "0",
        `${m + 2}`,
        "0",
      ]);
      assert.deepEqual(await rows(page), expected);
      await sees(page, "#sweep-notes", /conjectures.*period = m \+ 2.*not proved/);
      const csv = (await downloaded(page, "#sweep-csv")).trim().split("\n");
      assert.equal(csv.shift(), "m,status,preperiod,period,saltus,message,symmetry");
      assert.deepEqual(
        csv,
        expected.map((row) => `${row.join()},,false`),
      );

      const fourth = "#sweep tbody tr:nth-child(4)";
      await staysPut(page, fourth, () => page.click(fourth));
      assert.deepEqual(await rows(page), expected);
      await page.click("#table-tab");
      await sees(page, "#period", "Period 7,");
      await page.click("#sweep-tab");
      await rewrite(page, SPAN.replace("n - k", "n - 2 * k"));
      await idle(page);
      assert.deepEqual(await rows(page), []);
    },
    PHONE,
  ),

  "what is not proved, or fails, is marked": onPage(
    link({ game: SPAN, query: "n % (6 / m + 1) for n in 0..1999" }),
    async (page) => {
      await sweep(page, "[3, 0]");
      const [seen, failed] = await rows(page);
      assert.deepEqual(seen, ["3", "conjectured", "0", "3", "0"]);
      assert.match(failed.join(), /^0,error,.*zero/);
      await sees(page, "#sweep-notes", "1 seen but not proved, 1 with an error");
      await sweep(page, "5..1");
      await sees(page, "#sweep-rows .problem", "no values to sweep");
    },
  ),

  "a sweep waits for an edit": onPage(link({ game: SPAN, to: "200" }), async (page) => {
    await page.click("#sweep-tab");
    await submitDuringEdit(page, "#sweep-form");
    await idle(page);
    assert.equal((await rows(page)).length, 8);
  }),

  "Stop keeps the rows that are done": onPage(link({ game: ENDLESS_AT_THREE }), async (page) => {
    await start(page, "1..4");
    await sees(page, "#sweep-notes", "2 of 4");
    await page.click("#stop");
    await sees(page, "#sweep-notes", "Stopped after 2 of 4 rows");
    assert.equal((await downloaded(page, "#sweep-csv")).trim().split("\n").length, 3);
    await start(page);
    await page.click("#stop");
    assert.deepEqual(
      (await rows(page)).map((row) => row[3]),
      ["2", "3"],
    );
  }),

  "a game without params is offered codes, and one without a sequence a query": onPage(
    link({ game: TAKE_TWO, to: "500" }),
    async (page) => {
      await page.click("#sweep-tab");
      await sees(page, "#sweep-rows", "no param to vary");
      await sweep(page, "0.?7");
      assert.deepEqual((await rows(page))[7], ["0.77", "proved", "71", "12", "0"]); // Kayles
      await rewrite(page, "param m = 2\nposition pair(a, b)\n  move -> pair(a - m, b)\n");
      await sees(page, "#sweep-rows", "A period needs a sequence");
    },
  ),
};
