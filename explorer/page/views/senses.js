// The reader's own senses of a pattern: naming, merging, splitting and starting them, and moving
// lines between them.

import { call } from "../api.js";
import { colourOf } from "../charts/canvas.js";
import { html, refill } from "../dom.js";
import { corpusText } from "../language.js";
import { go, linkTo, linkWith, markedQuote } from "../links.js";
import { choices, labelled, select } from "../widgets/controls.js";
import { later, warningsOf } from "../widgets/messages.js";
import { patternPage } from "../widgets/pattern_page.js";
import { tagOf } from "../widgets/text.js";
import { count, counted, percent, senseName, shown } from "../wording.js";
import { ORDERS, concordanceLines } from "./concordance.js";

/** @typedef {(change: Record<string, string | string[] | boolean>) => void} Edit */

/**
 * A place for the progress or the failure of an edit, and the function that makes one.
 * @param {Visit} visit
 * @param {Word} word
 * @returns {[HTMLElement, Edit]}
 */
function editor(visit, word) {
  const status = html("div");
  return [status, (change) => refill(status, later(visit, async () => {
    // It has no signal, so that leaving the view does not cut it off.
    await call("edit", {}, { body: { word: word.token, ...change } });
    // The senses keep their numbers only when lines are moved.
    if (!visit.signal.aborted) go(linkWith(change.quote ? {} : { sense: null, offset: null }));
    return null;
  }))];
}

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {Child[]} controls
 */
function actionForm(label, act, ...controls) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    act();
  };
  return html("form", { class: "controls", onsubmit }, controls, html("button", {}, label));
}

/**
 * The patterns and lines that the reader has given a sense, each of which can be taken back.
 * @param {SenseEdit[]} edits
 * @param {Edit} edit
 */
function givenExamples(edits, edit) {
  /** @param {string} kind */
  const items = (kind) => edits.filter((one) => one.kind === kind).map((one) => {
    const change = { sense: one.sense, [kind]: one.text, source: one.source || [], remove: true };
    return html("li", {}, html(kind === "pattern" ? "code" : "span", corpusText(), one.text), " ",
      html("small", {}, one.uses === 0 ? "not in this corpus" : counted(one.uses, "use")), " ",
      html("button", { type: "button", class: "copy", onclick: () => edit(change) }, "Take back"));
  });
  const [patterns, quotes] = [items("pattern"), items("quote")];
  return [
    patterns.length > 0 && html("ul", { class: "sentences" }, patterns),
    quotes.length > 0 && html("details", {},
      html("summary", {}, `${counted(quotes.length, "line")} that you chose`),
      html("ul", { class: "sentences" }, quotes)),
  ];
}

/**
 * @param {Visit} visit
 * @param {Answers["senses"]} found
 * @param {Sense} sense
 * @param {SenseEdit[]} edits
 */
function senseSection(visit, { word, senses }, sense, edits) {
  const { name, number } = sense;
  const [status, edit] = editor(visit, word);
  const input = html("input", {
    ...corpusText(), id: `name-${number}`, "aria-label": `Name of sense ${number}`, value: name,
    required: true, size: 28,
  });
  const others = senses.filter((other) => other !== sense);
  const target = select({ "aria-label": `Sense to merge ${number} into`, required: true },
    [["", "another sense"], ...others.map((other) => [other.name, senseName(other)])], "");
  const remove = () => confirm(`Remove “${name}”? Its lines go to the nearest other senses.`)
    && edit({ sense: name, remove: true });
  const section = html("section", { class: "sense edited", "aria-label": `Sense ${number}` },
    html("div", { class: "toolbar" },
      actionForm("Rename", () => edit({ sense: name, name: input.value }),
        html("b", {}, `${number}.`), input),
      html("div", { class: "tools" },
        others.length > 0 && actionForm("Merge", () => edit({ sense: name, name: target.value }),
          target),
        html("button", { type: "button", onclick: () => edit({ sense: name, split: true }) },
          "Split"),
        others.length > 0 && html("button", { type: "button", onclick: remove }, "Remove"))),
    html("p", {}, `${percent(sense.share)} of its uses, `,
      html("a", { href: linkWith({ sense: number, offset: null }) },
        `about ${counted(sense.occurrences, "line")}`),
      ". Typical words: ", html("span", corpusText(), sense.display_words.join(", ")), "."),
    givenExamples(edits.filter((one) => one.sense === name), edit), status);
  section.style.borderColor = colourOf(number - 1).fill;
  return section;
}

/** @param {string} id */
const senseInput = (id) => html("input",
  { id, list: "sense-names", required: true, placeholder: "a sense, or a new name", size: 22 });

/**
 * @param {Visit} visit
 * @param {Word} word
 */
function patternForm(visit, word) {
  const [status, edit] = editor(visit, word);
  const sense = senseInput("pattern-sense");
  const pattern = html("input",
    { id: "pattern", required: true, size: 30, placeholder: `a phrase with “${shown(word)}”` });
  return [actionForm("Give", () => edit({ sense: sense.value, pattern: pattern.value }),
    labelled("Give the matches of", pattern), labelled("to", sense)), status];
}

/**
 * @param {Visit} visit
 * @param {Answers["senses"]} found
 */
function linesToMove(visit, { word, senses }) {
  const { parameters } = visit;
  const [sense, sort] = [parameters.get("sense") || "", parameters.get("sort") || "random"];
  const [seed, where] = [parameters.get("seed"), parameters.getAll("where")];
  const query = { word: word.token, sense, sort, seed, where };
  /** @type {Map<HTMLInputElement, Line>} */
  const boxes = new Map();
  /** @param {Line} line */
  const show = (line) => {
    const box = html("input", { type: "checkbox", "aria-label": "Move this line" });
    boxes.set(box, line);
    return box;
  };
  const [status, edit] = editor(visit, word);
  const target = senseInput("line-sense");
  const move = () => {
    const lines = [...boxes].filter(([box]) => box.checked).map(([, line]) => line);
    if (lines.length === 0) return refill(status, html("p", { role: "alert" }, "Tick some lines."));
    return edit({
      sense: target.value,
      quote: lines.map(markedQuote),
      source: lines.map(({ file, line }) => `${file}:${line}`),
    });
  };
  return [
    choices("Sense", "sense",
      [["", "all"], ...senses.map((one) => [`${one.number}`, senseName(one)])], sense),
    choices("Order", "sort", ORDERS.map(([value, name]) => [value || "corpus", name]), sort),
    actionForm("Move", move, labelled("Move the ticked lines to", target)),
    status,
    later(visit, (options) => concordanceLines(visit, query, options,
      [{ name: "move", value: () => null, show, kind: "quote", only: "page" }])),
  ];
}

/**
 * @param {Visit} visit
 * @param {CallOptions} options
 */
async function sensesToEdit(visit, options) {
  const query = { word: visit.parameters.get("word") };
  const found = await call("senses", { ...query, top: 0 }, options);
  const { edits } = await call("edits", query, options);
  const { word, senses } = found;
  const [status, edit] = editor(visit, word);
  const reset = () => confirm(`Drop all edits of “${shown(word)}”?`) && edit({ reset: true });
  const lost = edits.filter(({ sense }) => !senses.some(({ name }) => name === sense));
  return [
    warningsOf(found),
    html("p", { class: "basis" }, `The ${count(word.frequency)} uses of `,
      html("b", corpusText(), shown(word)), tagOf(word), " in the whole corpus. ",
      edits.length > 0 ? "These are your senses. " : "These senses were found automatically. ",
      "Your changes are saved beside the thesaurus, other uses follow your examples, and ",
      html("a", { href: linkTo("follow", { word: word.token }) }, "the charts"), " follow too. ",
      edits.length > 0 && html("button", { type: "button", class: "copy", onclick: reset },
        "Back to the automatic senses")),
    status,
    senses.map((sense) => senseSection(visit, found, sense, edits)),
    givenExamples(lost, edit),
    html("datalist", { id: "sense-names" },
      senses.map(({ name }) => html("option", { value: name }))),
    html("h2", {}, "Start a sense, or add to one"),
    patternForm(visit, word),
    html("h2", {}, "Move lines"),
    linesToMove(visit, found),
  ];
}

/** @type {View} */
export const sensesView = (visit) =>
  patternPage(visit, "senses", () => later(visit, (options) => sensesToEdit(visit, options)));
