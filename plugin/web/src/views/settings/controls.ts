// Draws the controls that settings are made of.

import { element } from "../../../../shared/element";
import { pathField } from "../../ui/browse";

export interface Option {
  value: string;
  label: string;
  hint?: string;
}

/** This is the option of typing or finding a path. */
export interface Elsewhere extends Omit<Option, "value"> {
  takesFile?(name: string): boolean;
}

/** Draws radio buttons, and one more with a field for a path. That is chosen if `current` is none of the others. */
export function oneOf(name: string, current: string, options: Option[], elsewhere?: Elsewhere) {
  const boxes = options.map(({ value }) =>
    element("input", { type: "radio", name, value, checked: value === current }),
  );
  const controls: Node[] = options.map((option, at) => labelled(boxes[at] as HTMLInputElement, option));
  const path = element("input", { ariaLabel: elsewhere?.label ?? "" });
  const other = element("input", { type: "radio", name, checked: !boxes.some((box) => box.checked) && current !== "" });
  if (elsewhere) {
    path.value = other.checked ? current : "";
    path.oninput = () => (other.checked = true);
    controls.push(labelled(other, elsewhere), pathField(path, elsewhere.takesFile));
  }

  function value() {
    const box = boxes.find(({ checked }) => checked);
    if (!box && !path.value.trim()) throw new Error("Type a path, or find it with Browse.");
    return box ? box.value : path.value;
  }
  return { controls, value };
}

export function anyOf(current: string[], names: string[], whenNone: string) {
  const boxes = [...new Set([...current, ...names])].map((value) =>
    element("input", { type: "checkbox", value, checked: current.includes(value) }),
  );
  const list = element("div", { className: "many" }, ...boxes.map((box) => labelled(box, { label: box.value })));
  return {
    controls: [boxes.length ? list : element("p", {}, whenNone)],
    value: () => boxes.filter(({ checked }) => checked).map(({ value }) => value),
  };
}

function labelled(box: HTMLInputElement, { label, hint }: Omit<Option, "value">) {
  return element("label", {}, box, element("span", {}, label, hint ? element("small", {}, ` ${hint}`) : ""));
}
