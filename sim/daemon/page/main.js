// Asks the daemon how things stand ten times a second. Asking, unlike a stream, survives a phone's sleep.

import { Refusal, call, code, keepCode } from "./api.js";
import { offerChoices, showControls } from "./controls.js";
import { any, complain, find, input } from "./dom.js";
import { drawMap } from "./map.js";
import { chosenSeat, showPilots, showResults } from "./pilots.js";

const INTERVAL_MS = 100;
const RETRY_MS = 1000;

/** @type {?{staging: number, chart: import("./api.js").Chart}} */
let known = null;

async function refresh() {
  const now = /** @type {import("./api.js").Overview} */ (await call("club"));
  const isInstructor = now.role === "instructor";
  if (known?.staging !== now.staging) {
    const chart = /** @type {import("./api.js").Chart} */ (await call("map"));
    if (isInstructor) await offerChoices(now);
    known = { staging: now.staging, chart };
  }
  document.body.classList.toggle("is-instructor", isInstructor);
  [any("flight").hidden, any("other-code").hidden] = [false, !code()];
  any("club-name").textContent = now.name || "Tipstall";
  any("status").textContent = [now.programme ?? known.chart.name, ...(now.paused ? ["paused"] : [])].join(", ");
  showPilots(now);
  showResults(now);
  showControls(now, chosenSeat(now));
  drawMap(find("map", HTMLCanvasElement), known.chart, now, chosenSeat(now));
}

/** Until a code is needed. A wrong one is not tried again, as that would soon shut this phone out. */
async function follow() {
  for (;;) {
    let wait = INTERVAL_MS;
    try {
      if (!document.hidden) await refresh();
    } catch (why) {
      if (why instanceof Refusal && why.status === 401) return askForACode(why);
      any("status").textContent = why instanceof Refusal ? why.message : "No answer. Trying again…";
      [known, wait] = [null, RETRY_MS];
    }
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

/** @param {Refusal} why */
function askForACode(why) {
  if (code()) complain(why);
  keepCode("");
  [any("flight").hidden, any("other-code").hidden, any("door").hidden] = [true, true, false];
  [any("status").textContent, known] = ["", null];
}

function takeTheCodeFromTheLink() {
  if (location.hash.length <= 1) return;
  keepCode(location.hash);
  history.replaceState(null, "", "/");
}

/** @param {string} typed */
function enter(typed) {
  keepCode(typed);
  [any("door").hidden, any("toast").hidden] = [true, true];
  follow();
}

any("door").addEventListener("submit", (event) => {
  event.preventDefault();
  enter(input("code").value);
});
any("other-code").addEventListener("click", () => keepCode(""));
addEventListener("hashchange", () => {
  takeTheCodeFromTheLink();
  location.reload();
});
takeTheCodeFromTheLink();
follow();
