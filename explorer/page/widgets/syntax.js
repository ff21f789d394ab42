// A short help on patterns. docs/patterns.md has all of it.

import { html } from "../dom.js";

const EXAMPLES = [
  ["security", "a word, in any inflection and letter case, and under any tag"],
  ["increase/VERB", "with one tag: NOUN, VERB, ADJ, ADV, PROPN (a name) and so on"],
  ["human security", "a phrase"],
  ["terror*", "* stands for any letters"],
  ["freedom|liberty", "either word"],
  ["free trade | open market", "either phrase"],
  ['[word="States"]', "CQL, with each token in brackets: exactly this form"],
  ['[word="council"%c]', "the same in any letter case"],
  ['[lemma="secur.*" & pos!="VERB"]', "values are regular expressions; & is and, | is or"],
  ['[pos="ADJ"]+ [lemma="security"]', "one or more adjectives before a word"],
  ['[lemma="peace"] []{0,3} [lemma="war"]', "up to three tokens between two words"],
];

export function syntaxHelp() {
  return [
    html("dl", { class: "syntax" }, EXAMPLES.map(([pattern, meaning]) =>
      [html("dt", {}, html("code", {}, pattern)), html("dd", {}, meaning)])),
    html("p", { class: "hint" }, "A match stays within a sentence."),
  ];
}
