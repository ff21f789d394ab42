// The reader's decisions on synonyms, kept by the browser. Each has a key of its own, so that two
// open tabs cannot overwrite each other's.

export class Decisions {
  /** @param {Overview} corpus */
  constructor(corpus) {
    this.prefix = `pds review ${corpus.id} `;
  }

  /** @param {Candidate} candidate */
  keyOf({ word, synonym }) {
    return this.prefix + JSON.stringify([word.lemma, synonym.lemma].sort());
  }

  /**
   * @param {Candidate} candidate
   * @returns {string} "yes", "no" or ""
   */
  of(candidate) {
    return localStorage.getItem(this.keyOf(candidate)) || "";
  }

  /**
   * Throws if the browser will not keep it.
   * @param {Candidate} candidate
   * @param {string} decision
   */
  set(candidate, decision) {
    if (decision) localStorage.setItem(this.keyOf(candidate), decision);
    else localStorage.removeItem(this.keyOf(candidate));
  }

  /** @returns {[string, string, boolean][]} As the API takes them. */
  all() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
    return keys.sort().map((key) => {
      const [a, b] = JSON.parse(key.slice(this.prefix.length));
      return [a, b, localStorage.getItem(key) === "yes"];
    });
  }
}
