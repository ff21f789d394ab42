// A word over the years, or over the values of any field.

import { call } from "../api.js";
import { NO_FIELDS, dividingFields } from "../fields.js";
import { linkWith } from "../links.js";
import { conditionEditor } from "../widgets/conditions.js";
import { form, labelled, select } from "../widgets/controls.js";
import { later, notice, warningsOf } from "../widgets/messages.js";
import { typedWordHeading, wordTabs } from "../widgets/text.js";
import { wordInParts } from "./word_parts.js";

/** @type {View} */
export function followView(visit) {
  const { parameters, corpus } = visit;
  const word = parameters.get("word") || "";
  const start = [typedWordHeading(word), wordTabs(word, "follow")];
  const fields = dividingFields(corpus);
  if (fields.length === 0) return [start, notice(NO_FIELDS)];

  const by = parameters.get("by") || fields[0].name;
  const where = parameters.getAll("where");
  const field = select({ id: "by" }, fields.map(({ name }) => [name]), by);
  const filter = conditionEditor("Documents", corpus, where);
  return [
    start,
    form("Show", () => linkWith({ by: field.value, where: filter.read() }),
      labelled("Follow by", field), filter.element),
    later(visit, async (options) => {
      const found = await call("follow", { word, by, where, top: 6 }, options);
      return [warningsOf(found), wordInParts(found, by, corpus)];
    }),
  ];
}
