// A word among its neighbours: a sector for each group, and the best neighbours nearest the middle.

import { svg } from "../dom.js";
import { corpusText } from "../language.js";
import { shown } from "../wording.js";
import { GRID, chartWidth, figure, shortened, textWidth } from "./canvas.js";

/** @typedef {{name: string, fill: string, ink: string, words: Word[]}} Group */
/** @typedef {{x: number, y: number, width: number, height: number}} Box By its middle. */
/** @typedef {{from: number, to: number}} Sector In turns, clockwise from the top. */

class Ellipse {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.x = width / 2;
    this.y = height / 2;
  }

  /**
   * @param {number} turn
   * @param {number} radius 1 at the rim.
   */
  at(turn, radius) {
    const angle = 2 * Math.PI * turn;
    return {
      x: this.x * (1 + radius * Math.sin(angle)),
      y: this.y * (1 - radius * Math.cos(angle)),
    };
  }

  /**
   * How many corners of the box are outside the sector; Infinity if one is outside the picture.
   * @param {Box} box
   * @param {Sector} sector
   */
  strayCorners(box, { from, to }) {
    let count = 0;
    for (const [side, level] of [[-1, -1], [-1, 1], [1, -1], [1, 1]]) {
      const right = (box.x + side * box.width / 2) / this.x - 1;
      const up = 1 - (box.y + level * box.height / 2) / this.y;
      if (Math.abs(right) > 1 || Math.abs(up) > 1) return Infinity;
      const turn = (Math.atan2(right, up) / (2 * Math.PI) + 1) % 1;
      if (turn < from || turn > to || Math.hypot(right, up) > 1) ++count;
    }
    return count;
  }

  /** @param {Sector} sector */
  outline({ from, to }) {
    const [start, middle, end] = [from, (from + to) / 2, to].map((turn) => this.at(turn, 1));
    const arc = `A${this.x} ${this.y} 0 0 1`;
    const rim = `${start.x} ${start.y}${arc} ${middle.x} ${middle.y}${arc} ${end.x} ${end.y}`;
    return to - from < 1 ? `M${this.x} ${this.y}L${rim}Z` : `M${rim}Z`;
  }
}

/**
 * @param {Box} a
 * @param {Box} b
 */
const overlap = (a, b) =>
  2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;

/**
 * The free box that is nearest to the wanted place, or null if the sector is full.
 * @param {Ellipse} ellipse
 * @param {Sector} sector
 * @param {{turn: number, radius: number, width: number}} wanted
 * @param {Box[]} taken
 */
function freeBox(ellipse, sector, wanted, taken) {
  let best = null;
  let least = Infinity;
  for (let radius = 0.12; radius < 0.97; radius += 0.03) {
    for (let turn = sector.from + 0.005; turn < sector.to; turn += 0.01) {
      const box = { ...ellipse.at(turn, radius), width: wanted.width, height: 24 };
      const cost = 3 * Math.abs(radius - wanted.radius) + Math.abs(turn - wanted.turn)
        + ellipse.strayCorners(box, sector);
      if (cost < least && !taken.some((other) => overlap(box, other))) [best, least] = [box, cost];
    }
  }
  return best;
}

/**
 * @param {Word} word
 * @param {Group[]} groups Each has some words, the best first.
 * @param {string[]} notes
 * @param {(other: Word) => string} linkOf
 */
export function wordMap(word, groups, notes, linkOf) {
  const width = chartWidth(570);
  const height = width < 500 ? 520 : 470;
  const ellipse = new Ellipse(width, height);
  const title = shortened(shown(word), 19, width / 2);
  const middle = { x: ellipse.x, y: ellipse.y, width: 1.1 * textWidth(title, 19) + 24, height: 36 };
  const taken = [middle];
  const room = groups.map((group) => group.words.length + 3);
  const whole = room.reduce((sum, size) => sum + size, 0);
  let used = 0;
  const sectors = room.map((size) => ({ from: used / whole, to: (used += size) / whole }));

  const labels = groups.map(({ words, ink }, place) => words.map((other, rank) => {
    const sector = sectors[place];
    const farness = rank / Math.max(words.length - 1, 4);
    const size = Math.round((width < 500 ? 15 : 17) - 4 * Math.sqrt(farness));
    const text = shortened(shown(other), size, width / 3);
    // Steps of the golden ratio spread any number of words evenly.
    const turn = sector.from + (sector.to - sector.from) * ((0.5 + 0.618 * rank) % 1);
    const radius = 0.26 + 0.62 * farness ** 0.7;
    const wanted = { turn, radius, width: textWidth(text, size) + 10 };
    const box = freeBox(ellipse, sector, wanted, taken);
    if (!box) return null;
    taken.push(box);
    return svg("a", { href: linkOf(other) },
      svg("text", { x: box.x.toFixed(1), y: (box.y + 5).toFixed(1), "font-size": size, fill: ink },
        text));
  }));

  const drawing = svg("g", { "text-anchor": "middle", lang: corpusText().lang },
    groups.map(({ fill }, place) => svg("path", {
      d: ellipse.outline(sectors[place]), fill, "fill-opacity": 0.11, stroke: "#fff",
      "stroke-width": 3,
    })),
    svg("rect", {
      x: middle.x - middle.width / 2, y: middle.y - 17, width: middle.width, height: 34, rx: 17,
      fill: "#fff", stroke: GRID,
    }),
    svg("text", { x: middle.x, y: middle.y + 6, "font-size": 19, "font-weight": 600 }, title),
    labels);
  const legend = groups.length > 1 ? groups : [];
  const chart = { name: `${word.lemma} map`, title: `Words used like “${shown(word)}”`, notes };
  return figure({ ...chart, width, height, caption: null }, legend, drawing);
}
