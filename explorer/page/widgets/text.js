// Words and sentences of the corpus, as links.

import { html, joined } from "../dom.js";
import { citingFields } from "../fields.js";
import { corpusText } from "../language.js";
import { linkTo, placeOfLine } from "../links.js";
import { count, fileName, shown, tagName } from "../wording.js";
import { copyLineButton } from "./quoting.js";

/**
 * @param {Word} word
 * @param {string} href
 */
export const wordLink = (word, href = linkTo("word", { word: word.token })) =>
  html("a", { ...corpusText(), href }, shown(word));

/**
 * A count of uses, as a link to just those lines.
 * @param {number} uses
 * @param {Query} query Of the concordance.
 * @param {string} text
 */
export const linesLink = (uses, query, text = count(uses)) =>
  (uses === 0 ? text : html("a", { class: "lines", href: linkTo("concordance", query) }, text));

/** @param {Word[]} words */
export const wordLinks = (words) => joined(words.map((word) => wordLink(word)), ", ");

/** @param {Word} word */
export const tagOf = (word) => word.pos !== "" && [" ", html("small", {}, tagName(word.pos))];

/**
 * @param {Child} title
 * @param {Child} subtitle
 */
export function heading(title, subtitle = null) {
  return [
    html("h1", { tabindex: -1 }, title),
    subtitle && html("p", { class: "subtitle" }, subtitle),
  ];
}

/**
 * A field may be named like a member of every object, such as "constructor".
 * @param {Line} line
 * @param {string} field
 */
const valueIn = ({ fields }, field) => (typeof fields[field] === "string" ? fields[field] : "");

/**
 * Where a line is from, in a few words.
 * @param {Line} line
 * @param {Overview} corpus
 */
export function sourceOf(line, corpus) {
  const values = citingFields(corpus).map((name) => valueIn(line, name)).filter(Boolean);
  return values.length > 0 ? values.join(", ") : line.file && `${fileName(line.file)}:${line.line}`;
}

/**
 * A link to the line's document, if the corpus kept its text.
 * @param {Line} line
 * @param {Overview} corpus
 * @param {Child} content
 */
export function cited(line, corpus, content) {
  const attributes = { ...corpusText(line.fields), class: "cited" };
  if (!corpus.has_sources) return html("span", attributes, content);
  const title = `${line.file}:${line.line}`;
  return html("a", { ...attributes, href: linkTo("document", placeOfLine(line)), title }, content);
}

// The API trims the two sides of a line, so the spaces next to the word are put back by rule.
/** @param {string} left */
export const spacedLeft = (left) => (/(^|[([“‘\-—/]|(^|\s)["'])$/.test(left) ? left : `${left} `);
/** @param {string} right */
export const spacedRight = (right) =>
  (/^($|[.,;:!?)\]”’'\-—/]|"(\W|$))/.test(right) ? right : ` ${right}`);

/**
 * The sentence with its word marked, cut to about twenty words on each side.
 * @param {Line} line
 * @param {Overview} corpus
 */
export function sentence(line, corpus) {
  const left = line.left.replace(/^.{20,}?\s(.{1,110})$/s, line.left.length > 140 ? "… $1" : "$&");
  const right = line.right.length > 140 ? line.right.replace(/^(.{60,120})\s.*$/s, "$1 …")
    : line.right;
  return [
    cited(line, corpus, [spacedLeft(left), html("mark", {}, line.word), spacedRight(right)]),
    " ",
    html("small", {}, sourceOf(line, corpus), " ", copyLineButton(line, corpus)),
  ];
}

/**
 * @param {Line[]} lines
 * @param {Overview} corpus
 */
export const sentenceList = (lines, corpus) =>
  html("ul", { class: "sentences" }, lines.map((line) => html("li", {}, sentence(line, corpus))));

/**
 * A line's columns in a CSV file, as `pds concordance` has them.
 * @param {Overview} corpus
 * @returns {Column<Line>[]}
 */
export function lineColumns(corpus) {
  /** @type {("left" | "word" | "right" | "file" | "line")[]} */
  const own = ["left", "word", "right", "file", "line"];
  /** @type {Column<Line>[]} */
  const first = own.map((name) => ({ name, value: (line) => line[name], only: "file" }));
  return first.concat(corpus.fields.map(({ name }) =>
    ({ name, value: (line) => valueIn(line, name), only: "file" })));
}
