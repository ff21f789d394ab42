// Numbers and tags as a reader sees them.

/** @type {Record<string, string>} */
const TAG_NAMES = { NOUN: "noun", VERB: "verb", ADJ: "adjective", ADV: "adverb", PROPN: "name" };

/** @param {string} pos */
export const tagName = (pos) => TAG_NAMES[pos] || pos.toLowerCase();

/** @param {string} typed Such as "bank/NOUN", or just "bank". */
export function splitToken(typed) {
  const [, lemma, pos] = /^(.+)\/([A-Z]+)$/.exec(typed) || ["", typed, ""];
  return { lemma, pos };
}

/**
 * In its usual case, and a term in its dictionary form. Links use its `token`.
 * @param {Word} word
 */
export const shown = (word) => word.display;

/** @param {string[]} items */
export const listed = (items) => items.join(items.length > 2 ? ", " : " and ");

/** @param {string[]} where */
export const within = (where) => (where.length > 0 ? ` where ${where.join(" and ")}` : "");

/**
 * What a chart was counted in.
 * @param {Overview} corpus
 * @param {string[]} where
 */
export const sourceNote = (corpus, where) => `Corpus: ${corpus.name}${within(where)}.`;

/**
 * The other text that a thesaurus has drawn on, if it has.
 * @param {Overview} corpus
 */
export const outsideName = ({ background }) => (background === "" ? "a pretrained model"
  : background.startsWith("general ") ? background : `the thesaurus ${background}`);

/** @param {number} number */
export const count = (number) => Math.round(number).toLocaleString("en");

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${count(100 * share)}%`);

/**
 * @param {number} number
 * @param {number} digits
 */
export const rounded = (number, digits = 3) =>
  number.toLocaleString("en", { maximumSignificantDigits: digits });

/** @param {number | null} q */
export const rate = (q) => (q === null ? "" : q < 0.001 ? "<0.001" : q.toFixed(3));

/** @param {Sense} sense */
export const senseName = (sense) => `${sense.number}. ${sense.name}`;

/** @param {string} path */
export const fileName = (path) => path.slice(path.lastIndexOf("/") + 1);
