// A stacked bar for each part of a corpus. The bars stand in a row if their names fit under them,
// and otherwise lie one below the other.

import { svg } from "../dom.js";
import { GRID, SOFT_INK, chartWidth, colourOf, figure, shortened, textWidth } from "./canvas.js";

const LABEL_SIZE = 12;

/**
 * Round values from 0 that enclose the longest bar.
 * @param {number} most
 */
function ticksUpTo(most) {
  const power = 10 ** Math.floor(Math.log10(most / 5));
  const step = power * ([1, 2, 5].find((one) => most / (one * power) <= 5.001) || 10);
  return Array.from({ length: Math.ceil(most / step - 0.001) + 1 }, (_, place) => place * step);
}

/**
 * Where things go. `along` and `across` are from 0 to 1: along a bar, and over all the bars.
 * @param {string[]} names
 * @param {number} width
 */
function layoutOf(names, width) {
  const longest = Math.max(...names.map((name) => textWidth(name, LABEL_SIZE)));
  const upright = names.length > 4 && (longest + 5) * names.length < width - 50;
  const left = upright ? 50 : Math.min(longest + 10, width / 3);
  const height = upright ? 240 : 30 * names.length + 32;
  const [wide, high] = [width - left - (upright ? 0 : 20), height - 32];
  /** @type {(along: number, across: number) => {x: number, y: number}} */
  const at = upright ? (along, across) => ({ x: left + wide * across, y: 8 + high * (1 - along) })
    : (along, across) => ({ x: left + wide * along, y: 8 + high * across });
  /** @type {(text: string, point: {x: number, y: number}, under: boolean) => SVGElement} */
  const label = (text, { x, y }, under) => svg("text", {
    x: under ? x : x - 7, y: under ? y + 18 : y + 4, "text-anchor": under ? "middle" : "end",
    "font-size": LABEL_SIZE, fill: SOFT_INK,
  }, under ? text : shortened(text, LABEL_SIZE, left - 8));
  return { upright, height, at, label };
}

/**
 * @param {{name: string, caption: string, spell: (value: number) => string}} chart
 * @param {string[]} series The names of a bar's pieces.
 * @param {{name: string, values: number[]}[]} bars
 */
export function stackedBars({ name, caption, spell }, series, bars) {
  const width = chartWidth(1016);
  const { upright, height, at, label } = layoutOf(bars.map((bar) => bar.name), width);
  const sums = bars.map(({ values }) => values.reduce((sum, value) => sum + value, 0));
  const ticks = ticksUpTo(Math.max(...sums) || 1);
  const most = ticks[ticks.length - 1];

  const grid = ticks.map((tick) => {
    const [from, to] = [at(tick / most, 0), at(tick / most, 1)];
    return [
      svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, stroke: GRID }),
      label(spell(tick), upright ? from : to, !upright),
    ];
  });
  const drawn = bars.map((bar, place) => {
    let sum = 0;
    const pieces = bar.values.map((value, piece) => {
      const from = at(sum / most, (place + 0.16) / bars.length);
      const to = at((sum += value) / most, (place + 0.84) / bars.length);
      return value > 0 && svg("rect", {
        x: from.x, y: Math.min(from.y, to.y), width: to.x - from.x,
        height: Math.abs(to.y - from.y), fill: colourOf(piece).fill, stroke: "#fff",
      }, svg("title", {}, `${bar.name}, ${series[piece]}: ${spell(value)}`));
    });
    return [pieces, label(bar.name, at(0, (place + 0.5) / bars.length), upright)];
  });
  const legend = series.map((text, piece) => ({ name: text, fill: colourOf(piece).fill }));
  return figure({ name, width, height, caption }, series.length > 1 ? legend : [], [grid, drawn]);
}
