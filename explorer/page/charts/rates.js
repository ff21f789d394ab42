// How often some patterns occur in each part of a corpus, with intervals.

import { svg } from "../dom.js";
import { counted, rounded } from "../wording.js";
import { frameOf, linked, segment } from "./axes.js";
import { chartWidth, colourOf, figure } from "./canvas.js";

/** @typedef {ChartPart & {rows: Frequency[]}} RatedPart With a row for each pattern. */

/** One for each pattern, so that the lines stay apart in print without colour. */
const DASHES = [null, "7 3", "2 3", "9 3 2 3", "4 4", "12 4", "1 5"];
export const MOST_PATTERNS = DASHES.length;

/**
 * Parts that follow each other. No line crosses years that have no documents, unless the gap is
 * short beside the whole.
 * @param {RatedPart[]} parts
 */
function runsOf(parts) {
  const short = (Number(parts[parts.length - 1].to) - Number(parts[0].from)) / 100;
  /** @type {RatedPart[][]} */
  const runs = [];
  parts.forEach((part, place) => {
    if (place === 0 || Number(part.from) - Number(parts[place - 1].to) > short) runs.push([]);
    runs[runs.length - 1].push(part);
  });
  return runs;
}

/**
 * The intervals, the lines and the dots of one pattern.
 * @param {Frame} frame
 * @param {number} place Of the pattern.
 * @param {(row: Frequency) => string} linkOf
 */
function marksOf(frame, place, linkOf) {
  const parts = /** @type {RatedPart[]} */ (frame.parts);
  const { fill } = colourOf(place);
  // On an axis of time, patterns stand just far enough apart for their intervals to show.
  const patterns = parts[0].rows.length;
  const across = 0.5 + (place - (patterns - 1) / 2) * (frame.isTime ? 0.09 : 1 / patterns);
  /** @type {(part: RatedPart, name: "low" | "per_million" | "high") => Point} */
  const at = (part, name) => frame.at(part, part.rows[place][name], across);
  /** @param {Point[]} points */
  const spelled = (points) => points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
  const runs = frame.isTime ? runsOf(parts) : [];
  const isDense = parts.length > 80;
  const intervals = parts.map((part) => part.rows[place].frequency > 0
    && segment(at(part, "low"), at(part, "high"),
      { stroke: fill, "stroke-width": 1.5, "stroke-opacity": frame.isTime ? 0.35 : 0.7 }));
  const lines = runs.map((run) => run.length > 1 && svg("polyline", {
    points: spelled(run.map((part) => at(part, "per_million"))), fill: "none", stroke: fill,
    "stroke-width": isDense ? 1.2 : 2, "stroke-dasharray": DASHES[place % DASHES.length],
  }));
  const dots = parts.map((part) => {
    const [row, { x, y }] = [part.rows[place], at(part, "per_million")];
    const text = `${row.pattern}, ${part.name}: ${counted(row.frequency, "use")}, `
      + `${rounded(row.per_million)} in a million (${rounded(row.low)} to ${rounded(row.high)})`;
    return linked(linkOf(row), svg("circle", {
      cx: x.toFixed(1), cy: y.toFixed(1), r: isDense || row.frequency === 0 ? 1.8 : 3.5, fill,
    }, svg("title", {}, text)));
  });
  return { intervals, lines: [lines, dots] };
}

/**
 * @param {Chart & {partAxis: string}} chart
 * @param {string[]} names Of the patterns.
 * @param {RatedPart[]} parts
 * @param {(row: Frequency) => string} linkOf To a row's lines.
 */
export function rateChart(chart, names, parts, linkOf) {
  const width = chartWidth(1016);
  /** @param {ChartPart} part */
  const rowsOf = (part) => /** @type {RatedPart} */ (part).rows;
  /** @type {CountRow[]} */
  const counts = names.map((_, place) => ({
    ...colourOf(place),
    countOf: (part) => rowsOf(part)[place].frequency,
    linkOf: (part) => linkOf(rowsOf(part)[place]),
  }));
  // The wide interval of one small part must not flatten the rest.
  const reach = 1.4 * Math.max(...parts.flatMap(({ rows }) => rows.map((row) => row.per_million)));
  const axes = { ...chart, width, valueAxis: "uses in a million tokens", spell: rounded, counts };
  const frame = frameOf(axes, parts,
    (part) => Math.min(reach, Math.max(...rowsOf(part).map((row) => row.frequency && row.high))));
  const marks = names.map((_, place) => marksOf(frame, place, linkOf));
  const isCut = frame.parts.flatMap(rowsOf).some((row) => row.frequency && row.high > frame.most);
  const notes = [...chart.notes, "Where there are uses, a thin line is the 95% interval, which "
    + `allows for clumping in documents${isCut ? "; some run off the scale" : ""}.`,
  ...frame.notes];
  const legend = names.map((name, place) => {
    const uses = parts.reduce((sum, { rows }) => sum + rows[place].frequency, 0);
    const dashes = frame.isTime ? DASHES[place % DASHES.length] || "none" : undefined;
    return { name: `${name} (${counted(uses, "use")})`, fill: colourOf(place).fill, dashes };
  });
  return figure({ ...chart, width, height: frame.height, notes }, legend,
    [frame.drawing, marks.map((one) => one.intervals), marks.map((one) => one.lines)]);
}
