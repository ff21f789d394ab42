// A stacked bar for each part of a corpus.

import { svg } from "../dom.js";
import { frameOf, linked } from "./axes.js";
import { SOFT_INK, chartWidth, colourOf, figure } from "./canvas.js";

/**
 * @typedef {ChartPart & {count: number, values: number[], remarks: string[]}} Bar
 */

/**
 * @param {Chart & Pick<Axes, "partAxis" | "valueAxis" | "spell">} chart
 * @param {string[]} series The names of a bar's pieces.
 * @param {Bar[]} bars
 * @param {(bar: Bar, piece: number | null) => string} linkOf To the lines of a piece or a bar.
 */
export function stackedBars(chart, series, bars, linkOf) {
  const width = chartWidth(1016);
  /** @param {ChartPart} part */
  const barOf = (part) => /** @type {Bar} */ (part);
  /** @type {CountRow} */
  const counts = {
    fill: SOFT_INK,
    ink: SOFT_INK,
    countOf: (part) => barOf(part).count,
    linkOf: (part) => linkOf(barOf(part), null),
  };
  const frame = frameOf({ ...chart, width, counts: [counts] }, bars,
    (part) => barOf(part).values.reduce((sum, value) => sum + value, 0));
  const margin = frame.isTime ? 0.05 : 0;
  const drawn = frame.parts.map(barOf).map((bar) => {
    let sum = 0;
    return bar.values.map((value, piece) => {
      const from = frame.at(bar, sum, margin);
      const to = frame.at(bar, sum += value, 1 - margin);
      return value > 0 && linked(linkOf(bar, piece), svg("rect", {
        x: from.x, y: Math.min(from.y, to.y), width: to.x - from.x,
        height: Math.abs(to.y - from.y), fill: colourOf(piece).fill,
      }, svg("title", {}, `${bar.name}, ${series[piece]}: ${chart.spell(value)}`
        + (bar.remarks[piece] ? ` (here: ${bar.remarks[piece]})` : ""))));
    });
  });
  const legend = series.map((name, piece) => ({ name, fill: colourOf(piece).fill }));
  return figure({ ...chart, width, height: frame.height, notes: [...chart.notes, ...frame.notes] },
    series.length > 1 ? legend : [], [frame.drawing, drawn]);
}
