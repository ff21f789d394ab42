// The corpus's own terminology.

import { call } from "../api.js";
import { html } from "../dom.js";
import { save } from "../download.js";
import { corpusText } from "../language.js";
import { numberIn } from "../links.js";
import { moreLink, tagChoices } from "../widgets/controls.js";
import { later, notice, slowButton, warningsOf } from "../widgets/messages.js";
import { countColumn, table } from "../widgets/table.js";
import { heading, wordLink } from "../widgets/text.js";
import { rounded, shown } from "../wording.js";

/**
 * Marks the term in its example, if that has it in one of the listed spellings.
 * @param {Term} term
 */
function markedExample({ word, variants, example }) {
  const spellings = [word.lemma, shown(word), ...variants].sort((a, b) => b.length - a.length)
    .map((text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const found = new RegExp(`(?<!\\p{L})(${spellings.join("|")})(?!\\p{L})`, "iu").exec(example);
  if (!found) return example;
  const end = found.index + found[0].length;
  return [example.slice(0, found.index), html("mark", {}, found[0]), example.slice(end)];
}

/** @type {Column<Term>[]} */
const COLUMNS = [
  {
    name: "term",
    value: (term) => shown(term.word),
    show: (term) =>
      [wordLink(term.word), html("small", corpusText(), term.variants.slice(0, 4).join(", "))],
    kind: "term",
  },
  { name: "pos", value: (term) => term.word.pos, only: "file" },
  {
    name: "score",
    value: (term) => term.score,
    show: (term) => rounded(term.score),
    kind: "number spare",
    sorts: true,
  },
  countColumn("frequency", (term) => term.word.frequency, (term) => ({ word: term.word.token })),
  { name: "variants", value: (term) => term.variants.join("; "), only: "file" },
  {
    name: "example",
    value: (term) => term.example,
    show: (term) => html("span", corpusText(), markedExample(term)),
    kind: "prose",
  },
];

/** @type {View} */
export function termsView(visit) {
  const top = numberIn(visit.parameters, "top", 50);
  const query = { top, pos: visit.parameters.get("pos") };
  const status = html("div");
  /** @type {(label: string, format: string, file: string) => HTMLElement} */
  const glossary = (label, format, file) => slowButton(visit, label, status, async (options) => {
    save(file, (await call("glossary", { ...query, format }, options)).text);
    return null;
  });
  return [
    heading("Terms", "The words and phrases that set this corpus apart from general language"),
    html("div", { class: "toolbar" }, tagChoices(visit), html("span", { class: "tools" },
      glossary("Glossary as CSV", "csv", "glossary.csv"),
      glossary("Glossary as SKOS", "skos", "glossary.ttl"),
      glossary("Glossary as TBX", "tbx", "glossary.tbx"),
      glossary("Sheet for review", "review", "glossary-review.csv"))),
    status,
    later(visit, async (options) => {
      const found = await call("terms", query, options);
      return [warningsOf(found), found.terms.length === 0 ? notice("No such term was found.")
        : table("terms", COLUMNS, found.terms, {
          kind: "wide stacked",
          caption: "The most distinctive come first, with their variants. The glossary adds "
            + "synonyms, definitions and broader terms.",
          tools: moreLink(found.terms.length, top, 10000),
        })];
    }),
  ];
}
