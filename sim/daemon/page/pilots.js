// A card for each seat, and how any game or lesson has gone.

import { any, make } from "./dom.js";

/** @typedef {import("./api.js").Overview} Overview */
/** @typedef {import("./api.js").Seat} Seat */
/** @typedef {import("./api.js").Glance} Glance */

const LOW_SUPPLY = 0.2;
const FEW_PILOTS = 4;

/** @type {Map<number, {card: HTMLElement, parts: HTMLElement[]}>} */
const cards = new Map();
/** @type {?number} */
let tapped = null;

/**
 * The student that the controls are for.
 * @param {Overview} now
 * @returns {Seat|undefined}
 */
export function chosenSeat(now) {
  return now.seats.find((seat) => seat.number === tapped) ?? now.seats[0];
}

/** @param {Overview} now */
export function showPilots(now) {
  any("nobody").hidden = now.seats.length > 0 || now.aircraft.length > 0;
  // Cards are kept, since one that was replaced between a press and its release would miss the tap.
  if (String([...cards.keys()]) !== String(now.seats.map((seat) => seat.number))) {
    cards.clear();
    any("pilots").replaceChildren(...now.seats.map((seat) => newCard(seat.number)));
  }
  for (const seat of now.seats) {
    const { card, parts } = /** @type {{card: HTMLElement, parts: HTMLElement[]}} */ (cards.get(seat.number));
    const [name, state, figures, left, right] = parts;
    const flown = now.aircraft.find((aircraft) => aircraft.seat === seat.number);
    const [words, tone] = condition(now, seat, flown);
    const [aileron, elevator, throttle, rudder] = flown?.sticks ?? [0, 0, 0, 0];
    card.setAttribute("aria-pressed", String(now.role === "instructor" && seat === chosenSeat(now)));
    [name.textContent, state.textContent, state.className] = [seat.pilot, words, `state ${tone}`];
    figures.textContent = flown ? readings(flown) : "";
    // As on a mode 2 radio, where up elevator is the stick pulled back.
    left.style.cssText = `--x: ${rudder}; --y: ${2 * throttle - 1}`;
    right.style.cssText = `--x: ${aileron}; --y: ${-elevator}`;
  }
}

/** @param {number} number @returns {HTMLElement} */
function newCard(number) {
  const lines = ["name", "state", "figures"].map((kind) => make("span", kind));
  const parts = [...lines, ...["left", "right"].map((side) => make("span", `gimbal ${side}`, make("i", "")))];
  const card = make("button", "pilot", ...parts);
  card.addEventListener("click", () => {
    tapped = number;
    // With many pilots, their controls are a long way down.
    if (cards.size > FEW_PILOTS) any("student").scrollIntoView({ block: "nearest", behavior: "smooth" });
  });
  cards.set(number, { card, parts });
  return card;
}

/** @param {Overview} now @param {Seat} seat @param {Glance|undefined} flown @returns {[string, string]} Words, and their class. */
function condition(now, seat, flown) {
  if (!seat.is_connected) return ["Link lost: seat kept", "bad"];
  if (now.buddy?.[1].instructor_seat === seat.number) return ["Instructing", "good"];
  if (!flown) return ["Watching", "faint"];
  if (flown.link === "failsafe") return ["Failsafe", "bad"];
  if (flown.crashed) return ["Crashed", "bad"];
  if (flown.link === "waiting") return ["No radio", "caution"];
  if (!flown.armed) return ["Close the throttle to arm", "caution"];
  if (flown.faults.length > 0) return [`Failed: ${flown.faults.join(", ").replaceAll("_", " ")}`, "caution"];
  if (now.buddy?.[0] === seat.number) return [now.holder === "student" ? "Has control" : "Instructor has control", "good"];
  return flown.battery_v > 0 && flown.supply_left < LOW_SUPPLY ? ["Battery low", "caution"] : ["Link good", "good"];
}

/** @param {Glance} flown @returns {string} */
function readings({ height_m, airspeed_m_s, battery_v, supply_left }) {
  const left = `${Math.round(100 * supply_left)}%`;
  const supply = battery_v > 0 ? [`${battery_v.toFixed(1)} V ${left}`] : supply_left > 0 ? [`fuel ${left}`] : [];
  return [`${Math.round(height_m)} m`, `${Math.round(airspeed_m_s)} m/s`, ...supply].join(" · ");
}

/** @param {Overview} now */
export function showResults(now) {
  const entrants = now.aircraft.flatMap(({ label, standing }) => (standing ? [{ label, ...standing }] : []));
  entrants.sort((a, b) => b.gates_passed - a.gates_passed || b.downed - a.downed || b.hits - a.hits || a.split_s - b.split_s);
  const lines = entrants.map(({ label, gates_passed, split_s, downed, hits, is_out }) => {
    const race = gates_passed > 0 ? `: gate ${gates_passed} in ${split_s.toFixed(1)} s` : "";
    const fight = hits > 0 ? `: downed ${downed}, hits ${hits}` : "";
    return make("li", "", label + race + fight + (is_out ? ", out" : ""));
  });
  any("scores").hidden = lines.length === 0;
  any("standings").replaceChildren(...lines);

  any("verdict").hidden = !now.verdict;
  if (!now.verdict) return;
  any("score").textContent = `${now.verdict.passed ? "Passed" : "Not passed"}, with ${Math.round(now.verdict.score)}`;
  any("reasons").replaceChildren(...now.verdict.reasons.map((reason) => make("li", "", reason.text)));
}
