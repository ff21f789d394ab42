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
 * In double quotes, if a condition would otherwise read it as more than a name or a value.
 * @param {string} text
 */
const quoted = (text) => (/[=!<>~&|()"':]|(^|\s)(and|or)(\s|$)/i.test(text)
  ? `"${text.replaceAll("\"", "\"\"")}"` : text);

/**
 * @param {string} field
 * @param {string} sign
 * @param {string} value
 */
export const conditionOf = (field, sign, value) => `${quoted(field)}${sign}${quoted(value)}`;

/**
 * The field, the sign and the value, if the condition is one that conditionOf writes.
 * @param {string} condition
 */
export function partsOfCondition(condition) {
  const [, ...parts] = /^("(?:[^"]|"")*"|[^"]*?)(!=|<=|>=|!~|[=<>~])(.+)$/s.exec(condition) || [];
  const [field, sign, value] = parts.map((part) => (part.startsWith("\"")
    ? part.slice(1, -1).replaceAll("\"\"", "\"") : part));
  return value && conditionOf(field, sign, value) === condition ? [field, sign, value] : null;
}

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

export const NO_FIELDS = "These documents have no field that tells them apart. For that, the "
  + "thesaurus must be built from several files or folders, or with a table of their metadata.";
