// The instructor's buttons, lists and sliders.

import { call, code } from "./api.js";
import { any, complain, find, input, offer, select } from "./dom.js";

/** @typedef {import("./api.js").Overview} Overview */
/** @typedef {import("./api.js").Seat} Seat */

/** A control that has just been moved is left alone for this long, until the daemon has caught up. */
const SETTLING_MS = 1500;
/** @type {[string, "wind_m_s" | "from_deg" | "gusts_percent", string][]} Each slider's id, key and unit. */
const SLIDERS = [["wind", "wind_m_s", " m/s"], ["from", "from_deg", "°"], ["gusts", "gusts_percent", "%"]];

/** A scenario or a lesson has its own aircraft, field and weather. */
const FOR_FREE_FLIGHT = ["wind", "from", "gusts", "give", "move"];

/** @type {?Overview} */
let shown = null;
/** @type {Seat|undefined} */
let student;
let touchedAt = -Infinity;

/** @param {object} command */
const send = (command) => call("command", command).catch(complain);
/** @param {object} command */
const sendForTheStudent = (command) => send({ ...command, seat: student?.number });

/** @param {Overview} now */
export async function offerChoices(now) {
  const { aircraft, fields, scenarios, lessons } = /** @type {import("./api.js").Catalogue} */ (await call("catalogue"));
  const lists = { aircraft, site: fields, scenario: scenarios, lesson: lessons.map((lesson) => lesson.listing) };
  for (const [id, listings] of Object.entries(lists)) offer(id, listings.map(({ name, title }) => [name, title]));

  if (!now.invitation?.addresses.length) return;
  const { svg } = /** @type {{svg: string}} */ (await call("invitation"));
  find("qr", HTMLImageElement).src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  any("join").textContent = `tipstall join ${now.invitation.addresses[0]}\n--code ${now.invitation.pilot_code}`;
  any("invitation").hidden = false;
}

/** @param {Overview} now @param {Seat|undefined} seat */
export function showControls(now, seat) {
  if (seat && (seat.number !== student?.number || seat.aircraft !== student.aircraft)) select("aircraft").value = seat.aircraft;
  [shown, student] = [now, seat];
  any("pause").textContent = now.paused ? "Resume" : "Pause";
  any("free").hidden = !now.programme;
  for (const id of FOR_FREE_FLIGHT) any(id).toggleAttribute("disabled", now.programme !== null);
  const isGame = now.programme !== null && now.lesson === null;
  for (const id of ["fail", "mend"]) any(id).toggleAttribute("disabled", isGame);
  any("student").hidden = !seat;
  if (seat) {
    any("student").classList.toggle("is-local", seat.is_local);
    any("student-name").textContent = seat.pilot;
    any("dismiss").hidden = seat.is_local && seat.number !== 0;
    find("sheet", HTMLAnchorElement).href = `/api/v1/sheet?seat=${seat.number}&code=${code()}`;
    const others = now.seats.filter((other) => other !== seat);
    offer("buddy", [["", "Off"], ...others.map(({ number, pilot }) => /** @type {[string, string]} */ ([String(number), `${pilot} instructs`]))]);
  }
  if (performance.now() - touchedAt < SETTLING_MS) return;
  select("buddy").value = now.buddy && now.buddy[0] === seat?.number ? String(now.buddy[1].instructor_seat) : "";
  for (const [id, key, unit] of SLIDERS) {
    input(id).value = String(now.weather[key]);
    any(`${id}-words`).textContent = Math.round(10 * now.weather[key]) / 10 + unit;
  }
}

async function resetAll() {
  const flown = shown?.aircraft.flatMap(({ seat }) => (seat === null ? [] : [seat])) ?? [];
  for (const seat of flown.length > 0 ? flown : [undefined]) await send({ type: "reset", seat });
}

/** @type {Record<string, () => unknown>} By id. */
const BUTTONS = {
  pause: () => send({ type: shown?.paused ? "resume" : "pause" }),
  rewind: () => send({ type: "rewind", seconds: 10 }),
  "reset-all": resetAll,
  reset: () => sendForTheStudent({ type: "reset" }),
  mend: () => sendForTheStudent({ type: "mend" }),
  fail: () => sendForTheStudent({ type: "fail", fault: select("fault").value || null, hidden: input("secret").checked }),
  give: () => sendForTheStudent({ type: "set_aircraft", name: select("aircraft").value }),
  teach: () => sendForTheStudent({ type: "set_lesson", name: select("lesson").value, demonstration: input("demonstrate").checked }),
  "set-up": () => sendForTheStudent({ type: "start_setup" }),
  dismiss: () => confirm(`Take ${student?.pilot} off the field?`) && sendForTheStudent({ type: "dismiss" }),
  move: () => send({ type: "set_field", name: select("site").value }),
  play: () => send({ type: "set_scenario", name: select("scenario").value }),
  free: () => send({ type: "set_scenario", name: null }),
};
for (const [id, act] of Object.entries(BUTTONS)) any(id).addEventListener("click", act);

for (const [id, key, unit] of SLIDERS) {
  input(id).addEventListener("input", () => {
    touchedAt = performance.now();
    any(`${id}-words`).textContent = input(id).value + unit;
  });
  input(id).addEventListener("change", () => send({ type: "set_weather", [key]: input(id).valueAsNumber }));
}

select("buddy").addEventListener("change", () => {
  touchedAt = performance.now();
  const instructor = select("buddy").value;
  sendForTheStudent({ type: "set_buddy", buddy: instructor ? { instructor_seat: Number(instructor) } : null });
});

any("rename").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await sendForTheStudent({ type: "set_pilot", name: input("pilot").value })) input("pilot").value = "";
});
