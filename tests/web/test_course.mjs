// The first course.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { readTutorial } from "../../runtime/clients/web/tutorial.mjs";
import { idle, link, onPage, openTab, PAGE, PHONE, rewrite, sees, store } from "./browser.mjs";
import { TAKE_TWO } from "./games.mjs";

const TUTORIAL = readFileSync("docs/tutorial.md", "utf8");
const STORED = JSON.parse(readFileSync("tests/formats/course-1.json", "utf8"));
const read = (markdown) =>
  readTutorial(markdown, (name) => readFileSync(`examples/${name}.game`, "utf8"));
const EXERCISES = read(TUTORIAL).lessons.flatMap((lesson) => lesson.exercises);
const exercise = (name) => EXERCISES.find((it) => it.name === name);

function answered(name, line = exercise(name).answer) {
  return exercise(name).text.replace(/\S.*# yours$/m, () => line);
}

const press = (page, label) => page.click(`#course button:has-text("${label}")`);
const done = (page) => page.locator("#lesson .tick:visible").count();

async function check(page, text) {
  await rewrite(page, text);
  await page.keyboard.press("Control+Enter");
}

async function openExercise(page, name) {
  const { number } = exercise(name);
  await page.goto(link({ exercise: number }));
  await sees(page, "#file-name", `${name}.game`);
}

export const tests = {
  "the build refuses what the page cannot show": () => {
    assert.equal(EXERCISES.length, TUTORIAL.match(/# yours\n/g).length);
    for (const form of [
      "Add `--all` to see more.",
      "Now open a shell.",
      "Run `grundy sweep stones`.",
      "```console\n$ grundy table stones --csv\n```",
      "```console\n$ grundy solve stones 3 | head\n```",
      "```console\n$ grundy table stones\nhint: use --to\n```",
      "```game\n# new.game\ndef x = 1   # yours\n```",
      "```python\nprint(1)\n```",
      "> A quotation.",
      "See the [answers](#answers).",
    ]) {
      const changed = TUTORIAL.replace("## 2.", `${form}\n\n## 2.`);
      assert.throws(() => read(changed), /docs\/tutorial\.md: /, form);
    }
  },

  "every exercise fails as set, and is done with the manual's answer": onPage(
    PAGE,
    async (page) => {
      await idle(page);
      await page.click("#course-button");
      await press(page, "1. Bash");
      for (const { number, name } of EXERCISES) {
        assert.doesNotMatch(await page.textContent("#lesson"), /grundy [a-z]|--[a-z]|\$|terminal/);
        await press(page, `Open Exercise ${number}`);
        await page.click("#check");
        await sees(page, "#marks.failed", new RegExp(`${name}.game: \\d of`));
        assert.equal(await done(page), 0);
        await check(page, answered(name));
        await sees(page, "#marks", `Exercise ${number} is done`);
        assert.equal(await done(page), 1);
        if (number < EXERCISES.length) await page.click("#marks button:has-text('Next')");
      }
      await sees(page, "#marks", "completes the course");
    },
  ),

  // tests/unit/test_exercise.c has the other tricks.
  "claims that hold by a trick do not count": onPage(link({ exercise: 1 }), async (page) => {
    const refuses = async (text, reason) => {
      await check(page, text);
      await sees(page, "#findings", reason);
      await sees(page, "#marks", /(holds|no claims); it does not count/);
      assert.equal(await done(page), 0);
    };
    await sees(page, "#file-name", "four.game");
    const { text } = exercise("four");
    await refuses(text.replace(/claim.*/, ""), "taken out");
    await refuses(text.replace("0..100", "0..3"), "has been changed");
    await refuses(answered("four", "def lost(n) = losing(heap(n))"), "needs losing");
    await page.check("#misere");
    await refuses(answered("four", "def lost(n) = n % 5 == 1"), "normal play");

    await press(page, "check four.game"); // the lesson's worked answer
    await sees(page, "#marks.passed", "1 claim holds.");
    assert.equal(await done(page), 0);

    await openExercise(page, "last");
    await rewrite(page, answered("last"));
    await idle(page);
    await page.fill("[name=m]", "5");
    await page.click("#check");
    await sees(page, "#marks", "a param has been set");
  }),

  "an answer that comes from elsewhere is marked too": onPage(
    link({ game: answered("values", `${exercise("values").answer} # yours`), lesson: 3 }),
    async (page) => {
      await sees(page, "#course-title", "3. The mex");
      await page.click("#check");
      await sees(page, "#marks", "Exercise 3 is done");
    },
  ),

  "a text under another name leaves the exercise, which keeps its answer": onPage(
    link({ exercise: 3 }),
    async (page) => {
      await sees(page, "#file-name", "values.game");
      await rewrite(page, answered("values"));
      for (const isClearedFirst of [false, true]) {
        if (isClearedFirst) await rewrite(page, "#");
        await check(page, `# mine.game\n${TAKE_TWO}claim losing(heap(0))\n`);
        await sees(page, "#marks.passed", "mine.game: 1 claim holds.");
        await press(page, "Open Exercise 3");
        await sees(page, "#editor", exercise("values").answer);
      }
      await page.click("#games-button");
      await sees(page, "#games-list li", "mine.game");
    },
  ),

  "progress and texts outlive a reload, another tab and a reset": onPage(PAGE, async (page) => {
    await store(page, STORED);
    await page.reload();
    await idle(page);
    await page.click("#course-button");
    await press(page, "Open Exercise 2");
    await sees(page, "#editor", "def lost = [0, 2]");
    await rewrite(page, answered("labels"));

    const other = await openTab(page, link({ exercise: 3 }));
    await sees(other, "#file-name", "values.game");
    await check(other, answered("values"));
    await sees(other, "#marks", "Exercise 3 is done");
    await other.close();

    await page.reload();
    await sees(page, "#course-title", "2. P and N");
    await sees(page, "#editor", "7, 9, 14");
    await page.click("#check");
    await sees(page, "#marks", "Next: 4.");
    await press(page, "Start afresh");
    await sees(page, "#editor", "[0]   # yours");
    await page.click("#notice >> text=Undo");
    await sees(page, "#editor", "7, 9, 14");

    await press(page, "Lessons");
    await sees(page, "#course-score", "3 of 9");
    await press(page, "Reset progress");
    await sees(page, "#course-score", "0 of 9");
    await sees(page, "#editor", "[0]   # yours");
    await page.click("#notice >> text=Undo");
    await sees(page, "#course-score", "3 of 9");
    await sees(page, "#editor", "7, 9, 14");

    await press(page, "Reset progress");
    await press(page, "Reset progress");
    await page.reload();
    await sees(page, "#editor", "[0]   # yours");
    await press(page, "Restore earlier progress");
    await sees(page, "#course-score", "3 of 9");
    await sees(page, "#editor", "7, 9, 14");
    assert(await page.isHidden("#course-restore"));
  }),

  "on a phone, a lesson's buttons lead to the answer, and one leads back": onPage(
    link({ lesson: 1 }),
    async (page) => {
      const isInSight = (id) =>
        page.waitForFunction((id) => {
          const { top } = document.getElementById(id).getBoundingClientRect();
          return top > -2 && top < innerHeight / 2;
        }, id);
      for (const [lesson, label, card, answer] of [
        [1, "play stones", "values-card", /heap\(8\)/],
        [1, "check Exercise 1", "game-card", /counterexample: n = 4/],
        [2, "the graph", "values-card", /heap\(8\)/],
        [5, "explain heap(10)", "explain-card", /heap\(10\) → heap\(7\)/],
        [7, "the period of pins", "values-card", /Period 12, preperiod 71/],
        [7, "the period of Exercise 7", "values-card", /Period 3, preperiod 8/],
        [7, "explain 1e18", "explain-card", /has value 1/],
        [8, "explain 2 2", "explain-card", /loses under misère/],
      ]) {
        await page.goto(link({ lesson }));
        await sees(page, "#course-title", `${lesson}. `);
        await press(page, label);
        await sees(page, `#${card}`, answer);
        await isInSight(card);
        if (card === "game-card") {
          await page.waitForSelector("#to-lesson");
          const boxOf = (id) => page.locator(id).boundingBox();
          const [rules, way, next] = await Promise.all(
            ["#game-card", "#to-lesson", "#values-card"].map(boxOf),
          );
          assert(
            rules.y + rules.height <= way.y && way.y + way.height <= next.y,
            "it covers a card",
          );
        }
        await page.click("#to-lesson");
        await isInSight("course");
      }
      await page.goto(link({ lesson: 12 }));
      await sees(page, "#notice", "lessons 1 to 9");
    },
    PHONE,
  ),
};
