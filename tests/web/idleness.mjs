// These run inside the page, and tell a test when it has nothing left to do.

/** From now on, notes the answers and the short pauses that the page awaits. */
export function trackWork() {
  const LONGEST_PAUSE_MS = 500;
  const awaited = (window.awaited = new Set());
  const { setTimeout, clearTimeout } = window;
  const { postMessage, terminate } = Worker.prototype;
  window.setTimeout = (act, ms = 0, ...rest) => {
    const timer = setTimeout(() => {
      awaited.delete(timer);
      act(...rest);
    }, ms);
    if (ms <= LONGEST_PAUSE_MS) awaited.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => {
    awaited.delete(timer);
    clearTimeout(timer);
  };
  Worker.prototype.postMessage = function (...message) {
    awaited.add(this);
    for (const end of ["message", "error"]) {
      this.addEventListener(end, () => awaited.delete(this), { once: true, capture: true });
    }
    postMessage.apply(this, message);
  };
  Worker.prototype.terminate = function () {
    awaited.delete(this);
    terminate.call(this);
  };
}

/** Resolves to "" after two quiet frames in a row, or to what is still busy when time is up. */
export async function becomeIdle(patienceMs) {
  const work = () => {
    const busy = [...document.querySelectorAll('[aria-busy="true"], #working')];
    const shown = busy.filter((it) => it.checkVisibility()).map((it) => `#${it.id}`);
    if (!document.querySelector("#file-name")?.textContent) shown.push("the start");
    return [...shown, ...window.awaited].join(", ");
  };
  const deadline = Date.now() + patienceMs;
  for (let quiet = 0; quiet < 2; quiet = work() ? 0 : quiet + 1) {
    if (Date.now() > deadline) return work();
    await new Promise(requestAnimationFrame);
  }
  return "";
}
