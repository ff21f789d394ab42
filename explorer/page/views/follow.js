// A pattern's senses and neighbours over the years, or over the values of any field.

import { call } from "../api.js";
import { NO_FIELDS, dividingFields } from "../fields.js";
import { divisionEditor } from "../widgets/division.js";
import { later, notice, warningsOf } from "../widgets/messages.js";
import { patternPage } from "../widgets/pattern_page.js";
import { wordInParts } from "./word_parts.js";

/** @type {View} */
export function followView(visit) {
  const { parameters, corpus } = visit;
  if (dividingFields(corpus).length === 0)
    return patternPage(visit, "follow", () => notice(NO_FIELDS));
  const [word, where] = [parameters.get("word"), parameters.getAll("where")];
  const division = divisionEditor(visit);
  return patternPage(visit, "follow", () => later(visit, async (options) => {
    const found = await call("follow", { ...division.asked, word, where, top: 6 }, options);
    division.showStep(found.step);
    return [warningsOf(found), wordInParts(found, division.asked.by, where, corpus)];
  }), division);
}
