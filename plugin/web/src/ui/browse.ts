// Draws a field for a path on this computer, with a dialog to find it. A browser's own dialog tells a page no paths.

import "./browse.css";
import { element } from "../../../shared/element";
import type { FolderEntry } from "../../../shared/generated/api";
import { call } from "../server";
import { showNotices } from "./dom";

/** Returns the field with its Browse button. Files can be chosen if `takesFile` accepts their names. */
export function pathField(input: HTMLInputElement, takesFile: (name: string) => boolean = () => false) {
  Object.assign(input, { type: "text", spellcheck: false, autocomplete: "off" });
  const button = element("button", { type: "button", ariaHasPopup: "dialog" }, "Browse…");
  button.ariaLabel = `Browse for: ${input.ariaLabel}`;
  button.onclick = async () => {
    const path = await browse(input.value, takesFile);
    if (!path) return;
    input.value = path;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    input.focus();
  };
  return element("div", { className: "path-field" }, input, button);
}

function browse(start: string, takesFile: (name: string) => boolean): Promise<string> {
  const heading = element("h2", { id: "browse-title", tabIndex: -1 }, "Opening…");
  const notices = element("div", { className: "notices", role: "alert" });
  const list = element("ul", { ariaLabel: "In this folder" });
  const up = element("button", { type: "button" }, "Up");
  const take = element("button", { type: "button", className: "main" }, "Choose this folder");
  const cancel = element("button", { type: "button" }, "Cancel");
  const actions = element("div", { className: "actions" }, up, take, cancel);
  const dialog = element("dialog", { className: "browse" }, heading, actions, notices, list);
  dialog.setAttribute("aria-labelledby", heading.id);

  function row({ name, path, is_folder }: FolderEntry) {
    const button = element("button", { type: "button", className: is_folder ? "folder" : "" }, name);
    if (is_folder) button.ariaDescription = "Folder";
    button.onclick = () => (is_folder ? open(path) : dialog.close(path));
    return element("li", {}, button);
  }

  async function open(path: string) {
    try {
      const folder = await call("folder", { path });
      heading.textContent = folder.path;
      list.replaceChildren(...folder.entries.filter(({ name, is_folder }) => is_folder || takesFile(name)).map(row));
      list.scrollTop = 0;
      showNotices(notices, folder.notices);
      up.disabled = !folder.parent;
      up.onclick = () => open(folder.parent ?? "");
      take.onclick = () => dialog.close(folder.path);
      heading.focus();
    } catch (error) {
      showNotices(notices, [error]);
    }
  }

  cancel.onclick = () => dialog.close();
  document.body.append(dialog);
  dialog.showModal();
  open(start);
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}
