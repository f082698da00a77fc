// A match against the computer. Who wins is by Bouton's theorem, or by counting.
import assert from "node:assert/strict";
import {
  comeBack,
  idle,
  link,
  onPage,
  PHONE,
  rewrite,
  sees,
  startGame,
  staysPut,
} from "./browser.mjs";
import { TAKE_TWO } from "./games.mjs";
import { MATCH_OF_VERSION_1, SHELF_OF_VERSION_1 } from "./stored.mjs";

const PINS = `position row(n)
  move "hit {k}" -> row(a) + row(n - k - a) for k in 1..2, a in 0..(n - k) / 2`;
const HEAPS = `position heaps(h: bag)
  move "take {k}" -> heaps(h[i := h[i] - k]) for i in indices(h), k in 1..h[i]`;
const SPLITS = `position pile(n)
  move "split off {a}" -> pile(a) + pile(n - a) for a in 1..n / 2`;

const spot = (name) => `#stage [data-touch='${name}']`;

async function begin(page, position) {
  await idle(page); // a new kind of position clears the field
  await startGame(page, position);
  await idle(page);
}

async function touch(page, ...names) {
  for (const name of names) await page.locator(spot(name)).last().click();
  await idle(page);
}

/** By the mouse alone: Playwright's own click may scroll first, and avoids what lies on top. */
async function clickMiddle(page, name, clickCount = 1) {
  const { x, y, width, height } = await page.locator(spot(name)).last().boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2, { clickCount });
}

/** The player's moves, the first first. */
async function played(page) {
  await idle(page);
  const plies = await page.locator("#history li").allTextContents();
  return plies.reverse().flatMap((it) => (it.startsWith("You") ? [it.slice(3).trim()] : []));
}

async function type(page, text) {
  await page.fill("#result", text);
  await page.press("#result", "Enter");
  await idle(page);
}

async function reload(page) {
  await page.reload();
  await page.click("#play-tab");
  await idle(page);
}

async function openStored(page, value) {
  await comeBack(page, { ...SHELF_OF_VERSION_1, "grundy-playground/match/17": { v: 1, value } });
  await sees(page, "#file-name", "old.game");
  await page.click("#play-tab");
}

export const tests = {
  "a stored match opens": onPage(link({ game: TAKE_TWO }), async (page) => {
    await openStored(page, MATCH_OF_VERSION_1);
    await sees(page, "#standing", "h(6)");
    assert.equal((await played(page)).length, 1);
    await page.click("#undo");
    await sees(page, "#standing", "h(10)");
  }),

  "a game is played out by the rules that it began with": onPage(
    link({ game: TAKE_TWO }),
    async (page) => {
      await begin(page, "4");
      await sees(page, "#play-convention", "cannot move loses");
      await type(page, "1");
      await sees(page, "#play-notes", "no move");
      await rewrite(page, TAKE_TWO.replace("1..2", "1..5"));
      await sees(page, "#old-rules", "changed");
      await page.click("#why");
      await sees(page, "#explanation", /By the old rules.*heap\(4\) has value 1/);
      for (let turn = 0; turn < 2; turn++) {
        await staysPut(page, "#hint", () => page.dblclick("#hint"));
        assert.equal((await played(page)).length, turn);
        await page.click("#play-notes .hinted");
      }
      await sees(page, "#verdict", "You win");
      assert.equal((await page.innerText("#play")).match(/win/g).length, 1);
      await page.click("#undo");
      await sees(page, "#verdict", "Your move");
      assert.equal((await played(page)).length, 1);
    },
  ),

  "stones are touched, and their values add up": onPage(link({ example: "nim" }), async (page) => {
    await begin(page, "3 4 5");
    await page.check("#show-values");
    await sees(page, "#xor", "3 ⊕ 4 ⊕ 5 = 2");
    assert.deepEqual(await page.locator("#stage .worth").allTextContents(), ["3", "4", "5"]);
    await page.hover(spot("stone 2 0 2"));
    assert.equal(await page.locator("#stage .changed").count(), 3);
    await staysPut(page, "#undo", () => clickMiddle(page, "stone 0 0 1", 2));
    assert.deepEqual(await played(page), ["leave 1 → nim(1) + nim(4) + nim(5)"]);
    await page.dblclick("#moves .move >> nth=0");
    assert.equal((await played(page)).length, 2);
  }),

  "what is typed may be ambiguous, or a button's own words": onPage(
    link({ example: "nim" }),
    async (page) => {
      await begin(page, "3 4 5");
      await staysPut(page, "#moves .move", () => type(page, "2"));
      assert.equal(await page.locator("#play-notes .move").count(), 3);
      assert.equal(await page.locator("#moves .move").count(), 12);
      await page.click("#play-notes .move >> nth=1");
      assert.deepEqual(await played(page), ["leave 2 → nim(3) + nim(2) + nim(5)"]);
      await page.click("#undo");
      await idle(page);
      await type(page, await page.innerText("#moves .move >> nth=-1"));
      const [asPlayed] = await played(page);
      assert.equal(asPlayed, "leave 4 → nim(3) + nim(4) + nim(4)");
      await page.click("#undo");
      await idle(page);
      await type(page, asPlayed);
      assert.deepEqual(await played(page), [asPlayed]);
    },
  ),

  "the hinted move is at hand, even if it is not listed": onPage(
    link({ example: "nim" }),
    async (page) => {
      await begin(page, "5000 4999");
      await page.click("#hint");
      await page.click("#play-notes .hinted");
      assert.deepEqual(await played(page), ["leave 4999 → nim(4999) + nim(4999)"]);
    },
  ),

  "pins fall from either end of a row": onPage(
    link({ game: PINS }),
    async (page) => {
      await begin(page, "6");
      await touch(page, "stone 0 0 4");
      assert.deepEqual(await played(page), []);
      assert.equal(await page.locator("#play-notes .move").count(), 3);
      await touch(page, "stone 0 0 3");
      assert.deepEqual(await played(page), ["hit 2 → row(3) + row(1)"]);
    },
    PHONE,
  ),

  "any of equal heaps can be touched, and a heap can be cut": onPage(
    link({ game: HEAPS }),
    async (page) => {
      await begin(page, "heaps([2, 2, 2])");
      assert.equal(await page.locator("#stage .live").count(), 6);
      await touch(page, "stone 0 2 1");
      assert.deepEqual(await played(page), ["take 1 → heaps([1, 2, 2])"]);
      await rewrite(page, SPLITS);
      await begin(page, "7");
      await touch(page, "stone 0 0 5");
      assert.deepEqual(await played(page), ["split off 2 → pile(5) + pile(2)"]);
    },
  ),

  "a domino takes two touches, and a bite one": onPage(link({ example: "cram" }), async (page) => {
    await begin(page, "start");
    await touch(page, "cell 0 1 1");
    assert.deepEqual(await played(page), []);
    await touch(page, "cell 0 2 1");
    assert.deepEqual(await played(page), ["b2 b3"]);
    await page.goto(link({ example: "chomp" }));
    await sees(page, "#file-name", "chomp");
    await begin(page, "start");
    await touch(page, "cell 0 1 2");
    assert.deepEqual(await played(page), ["eat row 2, column 3"]);
  }),

  "a graph is touched, and what is left of it stays in place": onPage(
    link({ example: "node_kayles" }),
    async (page) => {
      await begin(page, "graph_kayles(cycle(9))");
      const places = () =>
        page.$$eval("#stage .vertex", (all) =>
          all.map((it) => it.textContent + it.getAttribute("transform")),
        );
      const before = await places();
      await touch(page, "vertex 0 4");
      assert.deepEqual(await played(page), ["pick 4"]);
      const after = await places();
      assert(after.length > 0 && after.every((it) => before.includes(it)));
    },
  ),

  "the game on offer follows the rules, and not the table's clicks": onPage(
    link({ game: TAKE_TWO }),
    async (page) => {
      await page.click("button.cell >> nth=4");
      await page.click("#play-tab");
      await sees(page, "#standing", "heap(14)");
      await rewrite(page, TAKE_TWO.replace("1..2", "1..3"));
      await sees(page, "#moves", "take 3");
      await begin(page, "3 + 4");
      await sees(page, "#play-notes", "Warning");
    },
  ),

  "a square is not tangled, and a touch where edges cross is a question": onPage(
    link({ example: "arc_kayles" }),
    async (page) => {
      await begin(page, "arc_kayles(complete(4))");
      const lengths = await page.$$eval("#stage .edge", (all) =>
        all.map((it) => [it.getTotalLength(), it.dataset.touch]),
      );
      await clickMiddle(page, lengths.sort(([one], [other]) => other - one)[0][1]);
      assert.deepEqual(await played(page), []);
      assert.equal(await page.locator("#play-notes .move").count(), 2);
      await begin(page, "arc_kayles(cycle(4))");
      await clickMiddle(page, "edge 0 0 1");
      assert.deepEqual(await played(page), ["pick 0-1"]);
    },
  ),

  "a move that is more than it looks is offered, and not made": onPage(
    link({ example: "ends" }),
    async (page) => {
      await begin(page, "ends([2, 2, 2])");
      await touch(page, "stone 0 0 0");
      assert.deepEqual(await played(page), []);
      await sees(page, "#play-notes", /from the left.*from the right/);
      await page.keyboard.press("Escape");
      await sees(page, "#play-notes", "Touch the picture");
      await rewrite(page, `${TAKE_TWO}\n  show "?"`);
      await begin(page, "9");
      await touch(page, "part 0");
      await page.click("#play-notes .move >> nth=1");
      assert.deepEqual(await played(page), ["take 2"]);
      await begin(page, "5");
      await begin(page, "4");
      await reload(page);
      await page.click("#undo");
      await sees(page, "#standing", "heap(6)");
    },
  ),

  "a game that goes round is a draw": onPage(link({ example: "traffic" }), async (page) => {
    await begin(page, "7");
    await type(page, "drive from 7 to 7");
    await sees(page, "#verdict", "draw");
  }),

  "a match survives a reload, a slip in the start, and Stop": onPage(
    link({ game: TAKE_TWO }),
    async (page) => {
      await begin(page, "10");
      await touch(page, "stone 0 0 8");
      await reload(page);
      await sees(page, "#standing", "heap(6)");
      await page.fill("#play-position", "heep(3");
      await page.click(spot("stone 0 0 4"));
      await page.locator("#stage .stone >> nth=5").waitFor({ state: "detached" });
      await page.press("#play-position", "Enter"); // while the computer's reply is being shown
      await sees(page, "#play-notes", "Error");
      await sees(page, "#standing", "heap(3)");
      await page.check("#computer-first");
      await startGame(page, "heap(sum(k % 3 for k in 1..10 ** 12))");
      await page.click("#stop");
      await sees(page, "#play-notes", "Stopped");
      await touch(page, "stone 0 0 2");
      assert.deepEqual(await played(page), [
        "take 2 → heap(8)",
        "take 2 → heap(4)",
        "take 1 → heap(2)",
      ]);
    },
  ),
};
