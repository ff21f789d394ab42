// The reader's decisions on synonyms. The server saves them beside the thesaurus. Until it has, the
// browser keeps each under a key of its own, so that no failure and no second tab loses one.

import { call } from "./api.js";

/**
 * As for the server, neither the order of two words nor their hyphens tell pairs apart.
 * @param {string[]} words
 */
const pairKey = (words) =>
  JSON.stringify(words.map((word) => word.toLowerCase().replace(/[\s_-]+/g, " ")).sort());

export class Decisions {
  /**
   * @param {Overview} corpus
   * @param {SavedDecision[]} saved
   */
  constructor(corpus, saved) {
    this.prefix = `pds review ${corpus.id} `;
    this.saved = saved;
    /** @type {Promise<unknown>} */
    this.sending = Promise.resolve();
  }

  /** @param {string[]} words */
  keyOf(words) {
    return this.prefix + JSON.stringify([...words].sort());
  }

  /** @returns {SavedDecision[]} An empty decision undoes a saved one. */
  unsaved() {
    return Object.keys(localStorage).filter((key) => key.startsWith(this.prefix)).map((key) => {
      const [word, synonym] = JSON.parse(key.slice(this.prefix.length));
      return { decision: localStorage.getItem(key) || "", word, synonym };
    });
  }

  /** @returns {{of: (pair: Candidate) => string, all: string[]}} Each is "yes", "no" or "". */
  marks() {
    const marks = new Map([...this.saved, ...this.unsaved()]
      .map(({ decision, word, synonym }) => [pairKey([word, synonym]), decision]));
    return {
      of: ({ word, synonym }) => marks.get(pairKey([word.lemma, synonym.lemma])) || "",
      all: [...marks.values()],
    };
  }

  /**
   * Throws if the browser will not keep it.
   * @param {Candidate} pair
   * @param {string} decision
   */
  set({ word, synonym }, decision) {
    localStorage.setItem(this.keyOf([word.lemma, synonym.lemma]), decision);
  }

  /** Hands the unsaved ones to the server, after any that are under way. */
  send() {
    const sendNow = async () => {
      const rows = this.unsaved();
      if (rows.length === 0) return;
      this.saved = (await call("decide", {}, { body: { rows: JSON.stringify(rows) } })).decisions;
      for (const { decision, word, synonym } of rows) {
        const key = this.keyOf([word, synonym]);
        if (localStorage.getItem(key) === decision) localStorage.removeItem(key);
      }
    };
    return this.sending = this.sending.then(sendNow, sendNow);
  }
}
