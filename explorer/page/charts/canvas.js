// What the charts share. They are styled by attributes alone, so a saved one looks the same.

import { html, svg } from "../dom.js";
import { savePng, saveSvg } from "../download.js";

const FONT = 'system-ui, "Segoe UI", Roboto, Helvetica, Arial, sans-serif';
const LEGEND_LINE = 21;
const MARGIN = 4;
export const INK = "#1c2430";
export const SOFT_INK = "#5a6573";
export const GRID = "#e3e7ec";

// Okabe and Ito's colours, as in the experiment report, and then others. Each has a shade that
// text can have.
const COLOURS = [
  ["#0072b2", "#0b5a94"], ["#d55e00", "#9c4100"], ["#009e73", "#00664a"], ["#cc79a7", "#933a6c"],
  ["#e69f00", "#755000"], ["#56b4e9", "#1a6487"], ["#000000", "#000000"], ["#999933", "#5c5c1f"],
  ["#332288", "#332288"], ["#882255", "#882255"], ["#f0e442", "#665f00"], ["#a0a7b0", "#5a6573"],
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
 * @param {string} text
 * @param {number} size
 * @param {number} width
 */
function wrapped(text, size, width) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const last = lines[lines.length - 1];
    if (last && textWidth(`${last} ${word}`, size) > width) lines.push(word);
    else lines[lines.length - 1] = last ? `${last} ${word}` : word;
  }
  return lines.map((line) => shortened(line, size, width));
}

/**
 * The drawing with its title, legend and notes, so that it can stand alone, and buttons that save
 * all that.
 * @param {Chart & {width: number, height: number}} chart
 * @param {{name: string, fill: string, dashes?: string}[]} legend
 * @param {Child} drawing
 */
export function figure({ name, title, notes, width, height, caption }, legend, drawing) {
  let y = 0;
  // Bold letters are wider.
  const titles = wrapped(title, 16, 0.84 * width).map((line) =>
    svg("text", { x: MARGIN, y: y += 21, "font-size": 16, "font-weight": 600 }, line));
  const placed = svg("g", { transform: `translate(0 ${y += 10})` }, drawing);
  y += height;
  let x = Infinity;
  const keys = legend.map(({ name: label, fill, dashes }) => {
    const indent = dashes ? 34 : 18;
    const text = shortened(label, 13, width - indent - 2 * MARGIN);
    const length = indent + textWidth(text, 13);
    if (x + length > width) [x, y] = [MARGIN, y + LEGEND_LINE];
    const transform = `translate(${x} ${y})`;
    x += length + 20;
    const line = { x2: 28, y1: -4, y2: -4, stroke: fill, "stroke-width": 2.5 };
    return svg("g", { transform }, dashes ? svg("line", { ...line, "stroke-dasharray": dashes })
      : svg("rect", { y: -11, width: 12, height: 12, rx: 2, fill }),
    svg("text", { x: indent }, text));
  });
  y += 6;
  const footnotes = wrapped(notes.join(" "), 11.5, 0.97 * width).map((line) =>
    svg("text", { x: MARGIN, y: y += 15, "font-size": 11.5, fill: SOFT_INK }, line));
  y += 7;
  const image = svg("svg", {
    width, height: y, viewBox: `0 0 ${width} ${y}`, role: "group", "aria-label": title,
    "font-family": FONT, "font-size": 13, fill: INK,
  }, svg("rect", { width, height: y, fill: "#fff" }), titles, placed, keys, footnotes);
  /** @type {(format: string, saveAs: typeof saveSvg) => HTMLElement} */
  const button = (format, saveAs) => html("button",
    { type: "button", "aria-label": `${format} of ${name}`, onclick: () => saveAs(name, image) },
    format);
  return html("figure", { class: "chart" }, image,
    html("figcaption", {}, html("span", {}, caption),
      html("span", { class: "tools" }, button("SVG", saveSvg), button("PNG", savePng))));
}
