// Runs the playground's tests: node run.mjs [PATTERN]. `make web-test` is the way in.
import { readdirSync } from "node:fs";
import { closeBrowser } from "./browser.mjs";
import { tests as parityTests } from "./test_parity.mjs";

const PAGES_AT_ONCE = 2;

const pageTests = {};
for (const file of readdirSync(new URL(".", import.meta.url))) {
  const area = /^test_(\w+)\.mjs$/.exec(file)?.[1];
  if (!area || area === "parity") continue;
  const { tests } = await import(`./${file}`);
  for (const [name, test] of Object.entries(tests)) pageTests[`${area}: ${name}`] = test;
}

const pattern = process.argv[2] ?? "";
const tests = Object.entries({ ...parityTests, ...pageTests }).filter(([name]) =>
  name.includes(pattern),
);
let failed = 0;

async function runAll(queue) {
  while (queue.length > 0) {
    const [name, test] = queue.shift();
    try {
      await test();
    } catch (error) {
      failed++;
      console.log(`FAIL ${name}\n${error.stack}\n`);
    }
  }
}

// The parity tests share one worker and block node, so they come first. A page mostly waits.
await runAll(tests.filter(([name]) => name in parityTests));
const queue = tests.filter(([name]) => name in pageTests);
await Promise.all(Array.from({ length: PAGES_AT_ONCE }, () => runAll(queue)));
await closeBrowser();
console.log(`${tests.length - failed} passed, ${failed} failed`);
process.exit(failed > 0 || tests.length === 0 ? 1 : 0);
