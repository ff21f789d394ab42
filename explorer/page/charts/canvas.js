// What the charts share. They are styled by attributes alone, so a saved one looks the same.

import { html, svg } from "../dom.js";
import { saveChart } from "../download.js";

const FONT = 'system-ui, "Segoe UI", Roboto, Helvetica, Arial, sans-serif';
const LEGEND_LINE = 21;
export const INK = "#1c2430";
export const SOFT_INK = "#5a6573";
export const GRID = "#e3e7ec";

// Okabe and Ito's colours, as in the experiment report, each with a shade that text can have.
const COLOURS = [
  ["#0072b2", "#0b5a94"], ["#d55e00", "#9c4100"], ["#009e73", "#00664a"], ["#cc79a7", "#933a6c"],
  ["#e69f00", "#755000"], ["#56b4e9", "#1a6487"], ["#000000", "#000000"],
].map(([fill, ink]) => ({ fill, ink }));

/** @param {number} place From 0. */
export const colourOf = (place) => COLOURS[place % COLOURS.length];

const ruler = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));

/**
 * @param {string} text
 * @param {number} size
 */
export function textWidth(text, size) {
  ruler.font = `${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

/**
 * @param {string} text
 * @param {number} size
 * @param {number} width
 */
export function shortened(text, size, width) {
  if (textWidth(text, size) <= width) return text;
  const kept = [...text].slice(0, 200);
  while (kept.length > 1 && textWidth(`${kept.join("")}…`, size) > width) kept.pop();
  return `${kept.join("")}…`;
}

/**
 * A chart is drawn at the width that it will have, so that its text keeps its size.
 * @param {number} most
 */
export const chartWidth = (most) =>
  Math.max(280, Math.min(most, document.documentElement.clientWidth - 40));

/**
 * The drawing with its legend under it, and a button that saves both.
 * @param {{name: string, width: number, height: number, caption: Child}} chart
 * @param {{name: string, fill: string}[]} legend
 * @param {Child} drawing
 */
export function figure({ name, width, height, caption }, legend, drawing) {
  let x = 0;
  let y = height + LEGEND_LINE;
  const keys = legend.map((key) => {
    const text = shortened(key.name, 13, width - 20);
    const length = 18 + textWidth(text, 13);
    if (x > 0 && x + length > width) [x, y] = [0, y + LEGEND_LINE];
    const transform = `translate(${x} ${y})`;
    x += length + 20;
    return svg("g", { transform },
      svg("rect", { y: -11, width: 12, height: 12, rx: 2, fill: key.fill }),
      svg("text", { x: 18 }, text));
  });
  const whole = legend.length > 0 ? y + 6 : height;
  const image = svg("svg", {
    width, height: whole, viewBox: `0 0 ${width} ${whole}`, role: "group", "aria-label": name,
    "font-family": FONT, "font-size": 13, fill: INK,
  }, svg("rect", { width, height: whole, fill: "#fff" }), drawing, keys);
  const onclick = () => saveChart(name, image);
  return html("figure", { class: "chart" }, image,
    html("figcaption", {}, html("span", {}, caption), html("span", { class: "tools" },
      html("button", { type: "button", "aria-label": `SVG of ${name}`, onclick }, "SVG"))));
}
