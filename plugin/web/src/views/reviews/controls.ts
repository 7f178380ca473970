// Makes the buttons, forms and the one dialog that review tables are changed with.

import { element } from "../../../../shared/element";
import { showNotices } from "../../ui/dom";
import { keepFocusIn } from "../../ui/focus";

type Child = Node | string;

const title = element("h2", { id: "review-dialog-title" });
const faults = element("div", { className: "notices", role: "alert" });
const body = element("div", {});
const dialog = element("dialog", { id: "review-dialog", className: "review" });

let opener = "";

/** The second click of a double click is ignored, as the first may have moved another row's button under it. */
export function button(words: string, act: () => unknown, more: Partial<HTMLButtonElement> = {}) {
  const onclick = ({ detail }: MouseEvent) => void (detail < 2 && act());
  return element("button", { type: "button", onclick, ...more }, words);
}

export function field(label: Child, input: HTMLElement) {
  return element("label", { className: "field" }, label, input);
}

export function form(submit: () => unknown, ...children: Child[]) {
  const made = element("form", { className: "actions" }, ...children);
  made.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return made;
}

export function setUpDialog() {
  dialog.setAttribute("aria-labelledby", title.id);
  dialog.append(
    element("div", { className: "top" }, element("div", {}, title, faults), button("Close", closeDialog)),
    body,
  );
  dialog.oncancel = (event) => {
    event.preventDefault();
    closeDialog();
  };
  document.body.append(dialog);
  keepFocusIn(body);
  addEventListener("popstate", () => dialog.close());
}

/** Opens the dialog from the button with this id. That gets the focus back, even if it has been drawn again. */
export function openDialog(from: string, heading: string, focus: HTMLElement, ...content: Child[]) {
  opener = from;
  title.textContent = heading;
  showFault();
  body.replaceChildren(...content);
  dialog.showModal();
  body.scrollTop = 0;
  focus.focus();
}

export function closeDialog() {
  dialog.close();
  document.getElementById(opener)?.focus();
}

export function showFault(...errors: unknown[]) {
  showNotices(faults, errors);
}

/** Makes a change and closes the dialog. If the change fails, the dialog stays as it is and says why. */
export async function closeAfter(change: Promise<unknown>) {
  const content = body.firstChild;
  try {
    await change;
    if (dialog.open && content === body.firstChild) closeDialog();
  } catch (error) {
    showFault(error);
  }
}
