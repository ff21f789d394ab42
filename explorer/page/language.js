// The corpus's language, by which a browser chooses fonts and a screen reader its voice.

let language = "";

/** @param {string} code Such as "de" or "pt_BR". */
export function setLanguage(code) {
  language = code.replace("_", "-");
}

/**
 * The attributes of any element that holds text of the corpus. In a mixed collection, a document's
 * fields tell its own language.
 * @param {Record<string, string>} fields
 */
export const corpusText = (fields = {}) =>
  ({ lang: fields.text_language || language, dir: "auto" });
