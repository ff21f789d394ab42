// Edits conditions on the documents' fields, such as "year<1900".

import { html, refill } from "../dom.js";
import { conditionOf, dividingFields, partsOfCondition } from "../fields.js";
import { select } from "./controls.js";

const SIGNS = [["="], ["!=", "≠"], ["<"], ["<=", "≤"], [">"], [">=", "≥"], ["~", "has"],
  ["!~", "lacks"]];
let listCount = 0;

/**
 * For any condition, as it is written on the command line.
 * @param {string} condition
 */
function typedRow(condition) {
  const input = html("input", {
    "aria-label": "Condition", class: "typed", value: condition, placeholder: "a=1 or b~part",
  });
  return { element: html("div", { class: "condition" }, input), read: () => input.value.trim() };
}

/**
 * @param {Field[]} fields
 * @param {string} condition
 */
function conditionRow(fields, condition) {
  const parts = condition ? partsOfCondition(condition) : [fields[0].name, "=", ""];
  if (!parts || !fields.some((one) => one.name === parts[0])) return typedRow(condition);
  const [name, sign, text] = parts;
  const list = html("datalist", { id: `values-${++listCount}` });
  const field = select({ "aria-label": "Field" }, fields.map((one) => [one.name]), name);
  const comparison = select({ "aria-label": "Comparison" }, SIGNS, sign);
  const value = html("input", { "aria-label": "Value", value: text, list: list.id, size: 12 });
  const offerValues = () => refill(list,
    fields[field.selectedIndex].values.map((one) => html("option", { value: one.value })));
  field.addEventListener("change", () => {
    value.value = "";
    offerValues();
  });
  offerValues();
  return {
    element: html("div", { class: "condition" }, field, comparison, value, list),
    read: () => value.value.trim()
      && conditionOf(field.value, comparison.value, value.value.trim()),
  };
}

/**
 * A condition without a value is left out.
 * @param {string} legend
 * @param {Overview} corpus It must have dividing fields.
 * @param {string[]} conditions
 */
export function conditionEditor(legend, corpus, conditions) {
  const fields = dividingFields(corpus);
  const rows = (conditions.length > 0 ? conditions : [""]).map((one) => conditionRow(fields, one));
  const add = html("button", { type: "button", "aria-label": "and another condition" }, "and");
  const type = html("button", { type: "button" }, "type a condition");
  /** @param {ReturnType<typeof typedRow>} row */
  const append = (row) => {
    rows.push(row);
    add.before(row.element);
    /** @type {HTMLElement} */ (row.element.firstChild).focus();
  };
  add.addEventListener("click", () => append(conditionRow(fields, "")));
  type.addEventListener("click", () => append(typedRow("")));
  return {
    element: html("fieldset", {}, html("legend", {}, legend), rows.map((row) => row.element),
      add, type),
    read: () => rows.map((row) => row.read()).filter(Boolean),
  };
}
