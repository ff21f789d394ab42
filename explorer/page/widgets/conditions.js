// Edits conditions on the documents' fields, such as "year<1900".

import { html, refill } from "../dom.js";
import { conditionOf, testableFields } from "../fields.js";
import { select } from "./controls.js";

const SIGNS = [["="], ["!=", "≠"], ["<"], ["<=", "≤"], [">"], [">=", "≥"]];
let listCount = 0;

/**
 * @param {Field[]} fields
 * @param {string} condition
 */
function conditionRow(fields, condition) {
  const [, name, sign, text] = /^(.*?)(!=|<=|>=|=|<|>) *(.*)$/s.exec(condition)
    || ["", fields[0].name, "=", ""];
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
 * @param {Overview} corpus It must have testable fields.
 * @param {string[]} conditions
 */
export function conditionEditor(legend, corpus, conditions) {
  const fields = testableFields(corpus);
  const rows = (conditions.length > 0 ? conditions : [""]).map((one) => conditionRow(fields, one));
  const add = html("button", { type: "button", "aria-label": "and another condition" }, "and");
  add.addEventListener("click", () => {
    const row = conditionRow(fields, "");
    rows.push(row);
    add.before(row.element);
    /** @type {HTMLElement} */ (row.element.firstChild).focus();
  });
  return {
    element: html("fieldset", {}, html("legend", {}, legend), rows.map((row) => row.element), add),
    read: () => rows.map((row) => row.read()).filter(Boolean),
  };
}
