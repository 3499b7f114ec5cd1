// The field from above, with north at the top. It widens to keep every aircraft in view.

/** @typedef {import("./api.js").Chart} Chart */
/** @typedef {import("./api.js").Overview} Overview */

/** From the middle to the top edge. A runaway is left at the edge, so that the rest can still be told apart. */
const [LEAST_REACH_M, MOST_REACH_M] = [15, 500];
/** The share of the way to a new scale that is gone at each drawing. */
const EASING = 0.15;
/** With more aircraft, only people's are named. */
const MOST_NAMED = 20;
const LONGEST_LABEL = 80;
const COLOURS = { grass: "#27402c", strip: "#55794f", tree: "#16281b", line: "#ff7a70", gate: "#ffc857", text: "#eef2f6", chosen: "#58b6ff", computer: "#a3b0bd" };

let reach_m = 0;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Chart} chart
 * @param {Overview} now
 * @param {import("./api.js").Seat|undefined} chosen
 */
export function drawMap(canvas, chart, now, chosen) {
  const [width, height, pen] = [canvas.clientWidth, canvas.clientHeight, canvas.getContext("2d")];
  if (!pen) return;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  const places = [...chart.strip_m, ...chart.gates.map((gate) => gate.centre_ned_m), ...now.aircraft.map((it) => [it.north_m, it.east_m])];
  const farthest_m = Math.max(...places.map(([north, east]) => Math.max(Math.abs(north), (Math.abs(east) * height) / width)));
  const wanted_m = Math.min(Math.max(1.2 * farthest_m, LEAST_REACH_M), MOST_REACH_M);
  reach_m += (wanted_m - reach_m) * (reach_m > 0 ? EASING : 1);
  const scale = height / 2 / reach_m;
  /** @param {number[]} place @returns {[number, number]} */
  const at = ([north, east]) => [width / 2 + east * scale, height / 2 - north * scale];

  pen.fillStyle = COLOURS.grass;
  pen.fillRect(0, 0, width, height);
  drawField(pen, chart, at, scale);
  pen.font = "12px system-ui, sans-serif";
  /** @type {number[][]} */
  const named = [];
  const isChosen = (/** @type {?number} */ seat) => seat === chosen?.number;
  for (const { label, seat, north_m, east_m, heading_deg, crashed } of [...now.aircraft].sort((a, b) => +isChosen(b.seat) - +isChosen(a.seat))) {
    const [x, y] = at([north_m, east_m]).map((value, axis) => Math.min(Math.max(value, 8), [width, height][axis] - 8));
    pen.fillStyle = crashed ? COLOURS.line : isChosen(seat) ? COLOURS.chosen : seat === null ? COLOURS.computer : COLOURS.text;
    arrow(pen, x, y, heading_deg, seat === null ? 5 : 8);
    const wide = Math.min(pen.measureText(label).width, LONGEST_LABEL);
    const left = x + 11 + wide < width ? x + 11 : x - 11 - wide;
    const isClear = named.every(([from, to, level]) => left > to || left + wide < from || Math.abs(level - y) > 13);
    if (isClear && (seat !== null || now.aircraft.length <= MOST_NAMED)) {
      pen.fillText(label, left, y + 4, wide);
      named.push([left, left + wide, y]);
    }
  }
  drawLegend(pen, now, height, scale);
}

/** @param {CanvasRenderingContext2D} pen @param {Chart} chart @param {(place: number[]) => [number, number]} at @param {number} scale */
function drawField(pen, chart, at, scale) {
  /** @param {number[][]} places */
  const trace = (places) => {
    pen.beginPath();
    places.forEach((place) => pen.lineTo(...at(place)));
  };
  /** @param {number[]} place @param {number} radius @param {string} colour */
  const dot = (place, radius, colour) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(...at(place), radius, 0, 2 * Math.PI);
    pen.fill();
  };
  chart.trees_m.forEach((tree) => dot(tree, Math.max(tree[2] * scale, 1), COLOURS.tree));
  pen.fillStyle = COLOURS.strip;
  trace(chart.strip_m);
  pen.fill();
  [pen.strokeStyle, pen.lineWidth] = [COLOURS.gate, 3];
  for (const { centre_ned_m: [north, east], heading_rad, width_m } of chart.gates) {
    trace([-0.5, 0.5].map((side) => [north - side * width_m * Math.sin(heading_rad), east + side * width_m * Math.cos(heading_rad)]));
    pen.stroke();
  }
  [pen.strokeStyle, pen.lineWidth] = [COLOURS.line, 1];
  pen.setLineDash([5, 5]);
  trace(chart.line_m ?? []);
  pen.stroke();
  dot(chart.pilot_m, 3, COLOURS.text);
}

/**
 * The wind, and a bar of a round length.
 * @param {CanvasRenderingContext2D} pen
 * @param {Overview} now
 * @param {number} height
 * @param {number} scale
 */
function drawLegend(pen, { weather }, height, scale) {
  pen.fillStyle = COLOURS.text;
  if (weather.wind_m_s > 0) arrow(pen, 18, 18, weather.from_deg + 180, 8);
  pen.fillText(weather.wind_m_s > 0 ? `Wind ${weather.wind_m_s.toFixed(1)} m/s` : "Calm", 32, 22);
  const bar_m = [200, 100, 50, 20, 10].find((length_m) => length_m * scale < 100) ?? 5;
  pen.fillRect(10, height - 12, bar_m * scale, 2);
  pen.fillText(`${bar_m} m`, 10, height - 18);
}

/** @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y @param {number} heading_deg @param {number} size */
function arrow(pen, x, y, heading_deg, size) {
  pen.save();
  pen.translate(x, y);
  pen.rotate((heading_deg * Math.PI) / 180);
  pen.beginPath();
  [[0, -1], [0.75, 0.9], [0, 0.45], [-0.75, 0.9]].forEach(([across, along]) => pen.lineTo(across * size, along * size));
  pen.fill();
  pen.restore();
}
