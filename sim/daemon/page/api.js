// Calls to the daemon. The types are those of /api/v1/openapi.json, as far as the page uses them.

/** @typedef {{number: number, pilot: string, aircraft: string, is_local: boolean, is_connected: boolean}} Seat */
/** @typedef {{gates_passed: number, split_s: number, hits: number, downed: number, is_out: boolean}} Standing */
/**
 * @typedef {{label: string, seat: ?number, north_m: number, east_m: number, height_m: number, heading_deg: number,
 *   airspeed_m_s: number, sticks: number[], link: string, battery_v: number, supply_left: number, crashed: boolean,
 *   armed: boolean, faults: string[], standing: ?Standing}} Glance
 */
/**
 * @typedef {{name: string, role: string, seats: Seat[], buddy: ?[number, {instructor_seat: number}], holder: ?string,
 *   invitation: ?{addresses: string[], pilot_code: string}, paused: boolean, staging: number, programme: ?string,
 *   lesson: ?string, verdict: ?{passed: boolean, score: number, reasons: {text: string}[]},
 *   weather: {wind_m_s: number, from_deg: number, gusts_percent: number}, aircraft: Glance[]}} Overview
 */
/** @typedef {{centre_ned_m: number[], heading_rad: number, width_m: number}} Gate */
/** @typedef {{name: string, strip_m: number[][], pilot_m: number[], line_m: ?number[][], trees_m: number[][], gates: Gate[]}} Chart */
/** @typedef {{name: string, title: string}} Listing */
/** @typedef {{aircraft: Listing[], fields: Listing[], scenarios: Listing[], lessons: {listing: Listing}[]}} Catalogue */

const PATIENCE_MS = 15000;

export class Refusal extends Error {
  /** @param {number} status @param {string} why */
  constructor(status, why) {
    super(why);
    this.status = status;
  }
}

/** @returns {string} */
export function code() {
  return localStorage.getItem("code") ?? "";
}

/** @param {string} typed */
export function keepCode(typed) {
  localStorage.setItem("code", typed.replace(/[^0-9a-z]/gi, ""));
}

/**
 * @param {string} route
 * @param {object} [body] With one, it is posted.
 * @returns {Promise<unknown>}
 */
export async function call(route, body) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`/api/v1/${route}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${code()}` },
      body: body && JSON.stringify(body),
      signal: giveUp.signal,
    });
    const answer = await response.json();
    if (!response.ok) throw new Refusal(response.status, answer.error);
    return answer;
  } finally {
    clearTimeout(timer);
  }
}
