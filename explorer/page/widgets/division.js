// The controls that divide the corpus by a field: in steps, or by chosen values.

import { html, refill } from "../dom.js";
import { dividingFields } from "../fields.js";
import { labelled, listEditor, select } from "./controls.js";

/**
 * @param {Visit} visit Its corpus must have dividing fields.
 * @returns {{asked: Query & {by: string}, controls: Child, read: () => Query,
 *   showStep: (step: number | null) => void}}
 */
export function divisionEditor({ parameters, corpus }) {
  const fields = dividingFields(corpus);
  const asked = {
    by: parameters.get("by") || fields[0].name,
    step: parameters.get("step"),
    value: parameters.getAll("value"),
  };
  const field = select({ id: "by" }, fields.map(({ name }) => [name]), asked.by);
  const step = html("input", { id: "step", type: "number", min: 1, value: asked.step });
  const place = html("div");
  /** @type {() => Query} */
  let readRest = () => ({});
  /** @param {string[]} chosen */
  function offer(chosen) {
    const { is_ordered: isOrdered, values } = fields[field.selectedIndex];
    const list = listEditor("Values", "value", chosen, {
      placeholder: "most uses", offered: values.map(({ value }) => value),
    });
    const isStepped = isOrdered && chosen.length === 0;
    refill(place, isStepped ? labelled("In steps of", step) : list.element);
    readRest = () => ({ step: isStepped ? step.value : null, value: list.read() });
  }
  field.addEventListener("change", () => {
    [step.value, step.placeholder] = ["", ""];
    offer([]);
  });
  offer(asked.value);
  return {
    asked,
    controls: [labelled("By", field), place],
    read: () => ({ by: field.value, ...readRest() }),
    showStep: (used) => step.setAttribute("placeholder", used ? `${used}` : "auto"),
  };
}
