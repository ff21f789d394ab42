// Accepting and rejecting synonyms from the keyboard, for the file of a search engine.

import { call } from "../api.js";
import { Decisions } from "../decisions.js";
import { html, refill } from "../dom.js";
import { save } from "../download.js";
import { corpusText } from "../language.js";
import { go, linkTo, linkWith, numberIn } from "../links.js";
import { form, labelled, pager } from "../widgets/controls.js";
import { failure, notice, slowButton, warningsOf } from "../widgets/messages.js";
import { table } from "../widgets/table.js";
import { heading } from "../widgets/text.js";
import { count, percent, shown } from "../wording.js";

const PAGE_PAIRS = 25;
const DECISION_KEYS = new Map([["y", "yes"], ["n", "no"], ["u", ""]]);
const MOVE_KEYS = new Map([["arrowdown", 1], ["j", 1], ["arrowup", -1], ["k", -1]]);

/** @param {Candidate} candidate */
function markedExample({ example }) {
  const [, left, word, right] = /^(.*)\[(.*?)\](.*)$/s.exec(example) || ["", example, "", ""];
  return html("span", corpusText(), left, html("mark", {}, word), right);
}

/**
 * @param {Decisions} decisions
 * @param {(candidate: Candidate, decision: string) => unknown} decide
 * @returns {Column<Candidate>[]}
 */
function reviewColumns(decisions, decide) {
  /** @param {Candidate} row */
  const decisionOf = (row) => decisions.marks().of(row);
  /** @param {Candidate} row */
  const buttons = (row) => ["yes", "no"].map((decision) => html("button", {
    type: "button",
    value: decision,
    onclick: () => decide(row, decisionOf(row) === decision ? "" : decision),
  }, decision));
  /** @param {Candidate} row */
  const pair = ({ word: a, synonym: b }) =>
    html("a", { ...corpusText(), href: linkTo("why", { a: a.token, b: b.token }) },
      `${shown(a)} = ${shown(b)}`);
  return [
    { name: "decision", value: decisionOf, show: buttons, kind: "decision" },
    { name: "pair", value: () => null, show: pair, kind: "term", only: "page" },
    { name: "word", value: (row) => row.word.lemma, only: "file" },
    { name: "synonym", value: (row) => row.synonym.lemma, only: "file" },
    {
      name: "confidence",
      value: (row) => row.synonym.confidence,
      show: (row) => percent(row.synonym.confidence || 0),
      kind: "number",
    },
    { name: "example", value: (row) => row.example, show: markedExample, kind: "prose" },
  ];
}

/**
 * @param {Answers["candidates"]} page
 * @param {{offset: number, least: number, decisions: Decisions, tally: HTMLElement,
 *   send: () => Promise<void>}} review
 */
function reviewTable({ candidates, total }, { offset, least, decisions, tally, send }) {
  const made = table("synonym candidates", reviewColumns(decisions, decide), candidates, {
    kind: "wide stacked review",
    caption: `Pairs ${count(offset + 1)} to ${count(offset + candidates.length)} of `
      + `${count(total)}. A pair that is struck out stays out of the Solr file.`,
  });
  const rows = [...made.querySelectorAll("tr")].slice(1);

  function showDecisions() {
    const marks = decisions.marks();
    rows.forEach((row, place) => {
      const decision = marks.of(candidates[place]);
      const isSure = (candidates[place].synonym.confidence || 0) >= least;
      row.classList.toggle("left-out", decision ? decision === "no" : !isSure);
      for (const button of row.querySelectorAll("button")) {
        button.setAttribute("aria-pressed", `${button.value === decision}`);
      }
    });
    const [accepted, rejected] = ["yes", "no"]
      .map((decision) => count(marks.all.filter((mark) => mark === decision).length));
    refill(tally, `${accepted} accepted, ${rejected} rejected`);
  }

  /**
   * @param {Candidate} candidate
   * @param {string} decision
   */
  function decide(candidate, decision) {
    try {
      decisions.set(candidate, decision);
    } catch (error) {
      refill(tally, failure("the browser would not keep this decision; download the review sheet, "
        + "and go on in a spreadsheet"));
      return false;
    }
    showDecisions();
    send().then(showDecisions);
    return true;
  }

  /** @param {number} place */
  function moveTo(place) {
    if (rows[place]) rows[place].focus();
    else if (place < 0 && offset > 0) go(linkWith({ offset: Math.max(0, offset - PAGE_PAIRS) }));
    else if (place > 0 && offset + place < total) go(linkWith({ offset: offset + place }));
  }

  rows.forEach((row, place) => {
    row.tabIndex = -1;
    row.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const key = event.key.toLowerCase();
      const [decision, step] = [DECISION_KEYS.get(key), MOVE_KEYS.get(key)];
      if (step === undefined && decision === undefined) return;
      event.preventDefault();
      // While the next page comes, a key would fall on the last pair again.
      if (row.closest("[aria-busy]")) return;
      if (step) moveTo(place + step);
      else if (decide(candidates[place], decision || "") && decision) moveTo(place + 1);
    });
  });
  showDecisions();
  const undecided = candidates.findIndex((candidate) => !decisions.marks().of(candidate));
  rows[Math.max(0, undecided)].setAttribute("data-start", "");
  return made;
}

/** @type {View} */
export async function reviewView(visit) {
  const { parameters, corpus, signal } = visit;
  const least = numberIn(parameters, "min_confidence", corpus.min_confidence);
  const offset = numberIn(parameters, "offset", 0);
  const title = heading("Review synonyms", "For the synonyms file of a search engine");
  // As on the review sheet, the list goes down to half of the confidence that the file asks for.
  const query = { min_confidence: least / 2, offset, top: PAGE_PAIRS };
  const [listed] = await Promise.allSettled([
    Promise.all([call("candidates", query, { signal }), call("decisions", {}, { signal })])]);
  if (listed.status === "rejected") return [title, failure(listed.reason)];

  const [page, saved] = listed.value;
  const decisions = new Decisions(corpus, saved.decisions);
  const unsaved = html("div");
  const send = () => decisions.send().then(() => refill(unsaved), (error) => refill(unsaved,
    failure(error), notice("Until they can be saved, only this browser keeps your latest "
      + "decisions. Its downloads have them.")));
  await send();
  const [status, tally] = [html("div"), html("span", { class: "tally", role: "status" })];
  const input = html("input", { type: "number", min: 0.01, max: 1, step: 0.01, value: least });
  /** @type {(label: string, format: string, file: string) => HTMLElement} */
  const download = (label, format, file) => slowButton(visit, label, status, async (options) => {
    await send();
    const body = decisions.unsaved().filter(({ decision }) => decision)
      .map(({ decision, word, synonym }) => [word, synonym, decision === "yes"]);
    const made = await call("synonyms", { format, min_confidence: least }, { ...options, body });
    save(file, made.text);
    return warningsOf(made);
  });
  /** @param {string} key */
  const kbd = (key) => html("kbd", {}, key);
  return [
    title,
    html("div", { class: "toolbar" },
      form("Set", () => linkTo("review", { min_confidence: input.value }),
        labelled("Take undecided pairs from a confidence of", input)),
      html("span", { class: "tools" }, download("Review sheet", "review", "review.csv"),
        download("Solr file", "solr", "synonyms.txt"))),
    status,
    unsaved,
    warningsOf(page),
    html("div", { class: "toolbar" }, html("span", { class: "hint" },
      kbd("y"), " accepts, ", kbd("n"), " rejects, ", kbd("u"), " undoes, ", kbd("↑"), " ",
      kbd("↓"), " move. Decisions are saved beside the thesaurus."), tally),
    page.candidates.length === 0 ? notice("No further pair has this confidence; lower it for more.")
      : reviewTable(page, { offset, least, decisions, tally, send }),
    pager(offset, PAGE_PAIRS, page.total),
  ];
}
