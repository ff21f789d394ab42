// Words and sentences of the corpus, as links.

import { html, joined } from "../dom.js";
import { citingFields } from "../fields.js";
import { linkTo, linkToDocument } from "../links.js";
import { counted, fileName, splitToken, tagName } from "../wording.js";

/** @param {Word} word */
export const wordLink = (word) =>
  html("a", { href: linkTo("word", { word: word.token }), dir: "auto" }, word.lemma);

/** @param {Word[]} words */
export const wordLinks = (words) => joined(words.map(wordLink), ", ");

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

/** @param {Word} word */
export const describeWord = (word) =>
  `${word.pos && `${tagName(word.pos)}, `}${counted(word.frequency, "occurrence")}`;

/**
 * The links between the views of one word.
 * @param {string} word
 * @param {string} current
 */
export function wordTabs(word, current) {
  const tabs = [["word", "Neighbours"], ["concordance", "Concordance"], ["follow", "Change"]];
  return html("nav", { class: "tabs", "aria-label": "This word" }, tabs.map(([view, name]) =>
    html("a", { href: linkTo(view, { word }), "aria-current": view === current && "page" }, name)));
}

/**
 * The title of a view of a word that is known only as it was typed, or by its token.
 * @param {string} typed
 */
export function typedWordHeading(typed) {
  const { lemma, pos } = splitToken(typed);
  return heading(lemma, pos ? tagName(pos) : "in any reading");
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
  const attributes = { class: "cited", dir: "auto" };
  if (!corpus.has_sources) return html("span", attributes, content);
  const title = `${line.file}:${line.line}`;
  return html("a", { ...attributes, href: linkToDocument(line), title }, content);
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
    html("small", {}, sourceOf(line, corpus)),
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
