// Guesses which of a corpus's fields a reader will want first.

/**
 * Those that divide the documents: a time first, then groups such as parties (names before their
 * identifiers), then the rest.
 * @param {Overview} corpus
 */
export function dividingFields(corpus) {
  /** @param {Field} field */
  const place = (field) => {
    if (field.is_ordered && /year|date|time|decade/i.test(field.name)) return 0;
    if (field.distinct > corpus.documents / 2) return 3;
    return /(^|[_ -])id$/i.test(field.name) ? 2 : 1;
  };
  return corpus.fields.filter((field) => field.distinct > 1).sort((a, b) => place(a) - place(b));
}

/**
 * Up to two that say where a sentence is from: a time, and a group.
 * @param {Overview} corpus
 */
export function citingFields(corpus) {
  const fields = dividingFields(corpus);
  const time = fields.slice(0, 1).filter((field) => field.is_ordered);
  const groups = fields.filter((one) => !one.is_ordered && one.distinct <= corpus.documents / 2);
  return [...time, ...groups.slice(0, 1)].map((field) => field.name);
}

/**
 * A condition cannot name a field that has a sign of comparison in it.
 * @param {Overview} corpus
 */
export const testableFields = (corpus) =>
  dividingFields(corpus).filter((field) => !/[=!<>]/.test(field.name));

/**
 * A space keeps a value such as "<5" from being read as a part of the sign.
 * @param {string} field
 * @param {string} sign
 * @param {string} value
 */
export const conditionOf = (field, sign, value) =>
  `${field}${sign}${/^[=!<>]/.test(value) ? " " : ""}${value}`;

/**
 * The conditions of two parts to compare: before and after the middle, or the two commonest values.
 * @param {Field} field
 */
export function twoPartsOf({ name, is_ordered: isOrdered, median, values }) {
  if (isOrdered) {
    const middle = median === values[0].value ? values[1].value : median;
    return [conditionOf(name, "<", middle), conditionOf(name, ">=", middle)];
  }
  const commonest = [...values].sort((a, b) => b.documents - a.documents).slice(0, 2);
  return commonest.map(({ value }) => conditionOf(name, "=", value));
}

export const NO_FIELDS = "These documents have no field that tells them apart. Build the "
  + "thesaurus from several files or folders, or give it a table of fields with --metadata.";
