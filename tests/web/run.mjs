// Runs the playground's tests: node run.mjs [PATTERN|PATTERN...]. `make web-test` is the way in.
import { readdirSync } from "node:fs";
import { closeBrowser } from "./browser.mjs";
import { BROWSER, Skipped } from "./launch.mjs";
import { tests as matchTests } from "./test_match.mjs";
import { tests as parityTests } from "./test_parity.mjs";

// Only one window of Firefox has the focus, and all share a folder for downloads.
const PAGES_AT_ONCE = BROWSER === "firefox" ? 1 : 2;

const workerTests = { ...parityTests, ...matchTests };
const pageTests = {};
for (const file of readdirSync(new URL(".", import.meta.url))) {
  const area = /^test_(\w+)\.mjs$/.exec(file)?.[1];
  if (!area || ["parity", "match"].includes(area)) continue;
  const { tests } = await import(`./${file}`);
  for (const [name, test] of Object.entries(tests)) pageTests[`${area}: ${name}`] = test;
}

const patterns = (process.argv[2] ?? "").split("|");
const tests = Object.entries({ ...workerTests, ...pageTests }).filter(([name]) =>
  patterns.some((pattern) => name.includes(pattern)),
);
let passed = 0;
let failed = 0;

async function runAll(queue) {
  while (queue.length > 0) {
    const [name, test] = queue.shift();
    const start = Date.now();
    try {
      await test();
      passed++;
      if (process.env.VERBOSE) console.log(`ok ${name} (${Date.now() - start} ms)`);
    } catch (error) {
      const isSkipped = error instanceof Skipped;
      if (!isSkipped) failed++;
      const why = isSkipped ? `: ${error.message}` : `\n${error.stack}\n`;
      console.log(`${isSkipped ? "SKIP" : "FAIL"} in ${BROWSER}, ${name}${why}`);
    }
  }
}

// The tests with no page share one worker and block node, so they come first. A page mostly waits.
await runAll(tests.filter(([name]) => name in workerTests));
const queue = tests.filter(([name]) => name in pageTests);
await Promise.all(Array.from({ length: PAGES_AT_ONCE }, () => runAll(queue)));
await closeBrowser();
console.log(`${passed} passed, ${failed} failed`);
process.exit(failed > 0 || passed === 0 ? 1 : 0);
