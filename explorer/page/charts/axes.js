// The axes of a chart of some parts of the corpus. Parts that have intervals, such as years, stand
// at their true places on a horizontal axis. Any others lie one below the other.

import { svg } from "../dom.js";
import { count } from "../wording.js";
import { GRID, INK, SOFT_INK, shortened, textWidth } from "./canvas.js";

const LABEL_SIZE = 12;
const COUNT_SIZE = 10.5;
const PLOT_HEIGHT = 270;

/**
 * 1, 2 or 5 times a power of ten, which cuts the range into at most so many steps.
 * @param {number} range
 * @param {number} most
 */
export function roundStep(range, most) {
  const power = 10 ** Math.floor(Math.log10(range / most));
  return power * ([1, 2, 5].find((one) => range / (one * power) <= most + 0.001) || 10);
}

/**
 * Round values from 0 that enclose the greatest.
 * @param {number} most
 */
function ticksUpTo(most) {
  const step = roundStep(most, 5);
  return Array.from({ length: Math.ceil(most / step - 0.001) + 1 }, (_, place) => place * step);
}

/**
 * @param {Child} text
 * @param {number} x
 * @param {number} y
 * @param {Attributes} more
 */
const label = (text, x, y, more = {}) => svg("text", {
  x: x.toFixed(1), y: y.toFixed(1), "text-anchor": "middle", "font-size": LABEL_SIZE,
  fill: SOFT_INK, ...more,
}, text);

/**
 * @param {Point} from
 * @param {Point} to
 * @param {Attributes} more
 */
export const segment = (from, to, more = { stroke: GRID }) =>
  svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, ...more });

/**
 * A mark that leads to its lines. The keyboard reaches those through the table under the chart.
 * @param {string | null} href
 * @param {Child} mark
 */
export const linked = (href, mark) => (href ? svg("a", { href, tabindex: -1 }, mark) : mark);

/**
 * The places and the names of the ticks on an axis of time.
 * @param {ChartPart[]} parts
 * @param {number} first
 * @param {number} last
 * @param {number} room In pixels.
 * @returns {[number, string][]}
 */
function timeTicks(parts, first, last, room) {
  const widths = parts.map(({ from, to }) => Number(to) - Number(from));
  // Months and days go by their names.
  if (last - first < 4 && widths.every((width) => width < 1))
    return parts.map(({ from, to, name }) => [(Number(from) + Number(to)) / 2, name]);
  const step = Math.max(1, roundStep(last - first, Math.max(2, room / 65)));
  // A single year is named at its middle, and a decade at its start.
  const shift = widths.every((width) => width === 1) ? 0.5 : 0;
  /** @type {[number, string][]} */
  const ticks = [];
  for (let tick = Math.ceil(first / step) * step; tick + shift <= last; tick += step)
    ticks.push([tick + shift, `${tick}`]);
  if (shift === 0) return ticks;
  const clear = 55 * (last - first) / room;
  const inner = ticks.filter(([at]) => at - first > clear && last - at > clear);
  return [[first + shift, `${first}`], ...inner, [last - shift, `${last - 1}`]];
}

/**
 * Rows of counts under an axis of time, upright if they are too close. Closer still, they are left
 * to the legend and the table.
 * @param {ChartPart[]} parts
 * @param {CountRow[]} rows
 * @param {(part: ChartPart) => number} xOf
 * @param {Point} start
 */
function countRows(parts, rows, xOf, start) {
  const places = parts.map(xOf).sort((a, b) => a - b);
  const room = Math.min(...places.slice(1).map((x, place) => x - places[place]));
  if (room < COUNT_SIZE) return { height: 0, drawing: null };
  const longest = Math.max(...rows.flatMap(({ countOf }) =>
    parts.map((part) => textWidth(count(countOf(part)), COUNT_SIZE))));
  const isTurned = longest + 4 > room;
  const height = isTurned ? longest + 14 : 16;
  const drawing = rows.map(({ fill, ink, countOf, linkOf }, place) => {
    const y = start.y + place * height;
    const key = rows.length > 1
      && svg("rect", { x: start.x - 54, y: y - 8, width: 8, height: 8, fill });
    return [key, label("uses", start.x - 12, y, { "text-anchor": "end", fill: ink }),
      parts.map((part) => {
        const x = xOf(part);
        const turned = { "text-anchor": "end", transform: `rotate(-90 ${x + 6} ${y - 2})` };
        return linked(linkOf(part), label(count(countOf(part)), isTurned ? x + 12 : x,
          isTurned ? y - 4 : y, { "font-size": COUNT_SIZE, fill: ink, ...isTurned ? turned : {} }));
      })];
  });
  return { height: rows.length * height + 4, drawing };
}

/**
 * @param {Axes} axes
 * @param {ChartPart[]} parts
 * @param {number[]} ticks
 * @returns {Frame}
 */
function timeFrame({ width, partAxis, valueAxis, spell, counts }, parts, ticks) {
  const [left, right, top, bottom] = [66, width - 20, 12, 12 + PLOT_HEIGHT];
  const first = Math.min(...parts.map(({ from }) => Number(from)));
  const last = Math.max(first + 1e-9, ...parts.map(({ to }) => Number(to)));
  const most = ticks[ticks.length - 1];
  /** @param {number} time */
  const xOf = (time) => left + (right - left) * (time - first) / (last - first);
  /** @param {number} value */
  const yOf = (value) => bottom - PLOT_HEIGHT * Math.min(1, value / most);
  /** @type {Frame["at"]} */
  const at = ({ from, to }, value, across) => {
    const [start, end] = [xOf(Number(from)), xOf(Number(to))];
    return { x: (start + end) / 2 + (across - 0.5) * Math.max(3, end - start), y: yOf(value) };
  };
  let freeFrom = -Infinity;
  const times = timeTicks(parts, first, last, right - left).map(([time, name]) => {
    const [x, half] = [xOf(time), textWidth(name, LABEL_SIZE) / 2];
    if (x - half < freeFrom || x + half > width) return null;
    freeFrom = x + half + 12;
    return [segment({ x, y: bottom }, { x, y: bottom + 5 }, { stroke: SOFT_INK }),
      label(name, x, bottom + 19)];
  });
  const middle = (top + bottom) / 2;
  // An empty stretch must not be read as no uses.
  const gaps = parts.slice(1).map(({ from }, place) => {
    const [start, end] = [xOf(Number(parts[place].to)), xOf(Number(from))];
    return end - start > 110 && [
      svg("rect", { x: start, y: top, width: end - start, height: PLOT_HEIGHT, fill: "#f6f7f9" }),
      label("no documents", (start + end) / 2, middle - 8, { "font-style": "italic" }),
    ];
  });
  const under = countRows(parts, counts, (part) => at(part, 0, 0.5).x, { x: left, y: bottom + 58 });
  const drawing = [
    gaps,
    ticks.map((tick) => [
      segment({ x: left, y: yOf(tick) }, { x: right, y: yOf(tick) },
        { stroke: tick === 0 ? SOFT_INK : GRID }),
      label(spell(tick), left - 7, yOf(tick) + 4, { "text-anchor": "end" }),
    ]),
    times,
    label(valueAxis, 13, middle, { transform: `rotate(-90 13 ${middle})`, fill: INK }),
    label(shortened(partAxis, LABEL_SIZE, width / 2), (left + right) / 2, bottom + 37,
      { fill: INK }),
    under.drawing,
  ];
  return { isTime: true, parts, most, height: bottom + 44 + under.height, at, drawing, notes: [] };
}

/**
 * @param {Axes} axes
 * @param {ChartPart[]} parts
 * @param {number[]} ticks
 * @returns {Frame}
 */
function listFrame({ width, partAxis, valueAxis, spell, counts }, parts, ticks) {
  const names = [partAxis, ...parts.map(({ name }) => name)];
  const left = Math.min(width / 3, 14 + Math.max(...names.map((one) => textWidth(one, 13))));
  const [right, top, row] = [width - 62, 22, 10 + 14 * counts.length];
  const bottom = top + row * parts.length;
  const most = ticks[ticks.length - 1];
  /** @param {number} value */
  const xOf = (value) => left + (right - left) * Math.min(1, value / most);
  /** @type {Frame["at"]} */
  const at = (part, value, across) =>
    ({ x: xOf(value), y: top + row * parts.indexOf(part) + 4 + (row - 8) * across });
  /** @type {(name: string, y: number, more: Attributes) => SVGElement} */
  const nameLabel = (name, y, more) =>
    label(shortened(name, 13, left - 10), left - 8, y, { "text-anchor": "end", ...more });
  const drawing = [
    ticks.map((tick) => [segment({ x: xOf(tick), y: top }, { x: xOf(tick), y: bottom }),
      label(spell(tick), xOf(tick), bottom + 17)]),
    nameLabel(partAxis, top - 7, {}),
    label("uses", width - 4, top - 7, { "text-anchor": "end" }),
    parts.map((part) => [
      nameLabel(part.name, at(part, 0, 0.5).y + 4, { fill: INK, "font-size": 13 }),
      counts.map(({ ink, countOf, linkOf }, place) => linked(linkOf(part),
        label(count(countOf(part)), width - 4, at(part, 0, (place + 0.5) / counts.length).y + 4,
          { "text-anchor": "end", fill: ink }))),
    ]),
    label(valueAxis, (left + right) / 2, bottom + 36, { fill: INK }),
  ];
  return { isTime: false, parts, most, height: bottom + 42, at, drawing, notes: [] };
}

/**
 * @param {Axes} axes
 * @param {ChartPart[]} parts
 * @param {(part: ChartPart) => number} greatestOf The value that the axis must reach for a part.
 */
export function frameOf(axes, parts, greatestOf) {
  const timed = parts.filter(({ from, to }) => from !== null && to !== null);
  const drawn = timed.length > 1 ? timed : parts;
  const ticks = ticksUpTo(Math.max(...drawn.map(greatestOf)) || 1);
  const frame = (timed.length > 1 ? timeFrame : listFrame)(axes, drawn, ticks);
  const others = parts.filter((part) => !drawn.includes(part)).map((part) =>
    `${part.name} (uses: ${axes.counts.map(({ countOf }) => count(countOf(part))).join(", ")})`);
  if (others.length > 0) frame.notes.push(`Not on the axis: ${others.slice(0, 5).join(", ")}`
    + (others.length > 5 ? `, and ${others.length - 5} more.` : "."));
  return frame;
}
