// Draws one setting as a form that is saved by itself, so that a bad value of one changes no other.

import { element } from "../../../../shared/element";
import type { ChangeSettingRequest, Settings } from "../../../../shared/generated/api";
import { call } from "../../server";
import { messageOf } from "../../ui/dom";

export type Name = Exclude<keyof ChangeSettingRequest, "confirmed">;

export interface Setting {
  name: Name;
  title: string;
  about: string;
  /** This says beforehand what a change costs. */
  cost?: string;
  /** Draws the controls, and returns them with a function that reads their value. */
  draw(settings: Settings): { controls: Node[]; value(): string | string[] };
}

const POLL_MS = 500;

/** Returns the form, and a function that shows the server's value unless the user is changing it. */
export function settingForm({ name, title, about, cost, draw }: Setting) {
  const holder = element("div", { className: "controls" });
  const words = element("p", { className: "about" }, about, cost ? element("strong", {}, ` ${cost}`) : "");
  const save = element("button", { className: "main", ariaDescription: title }, "Save");
  const cancel = element("button", { type: "button", hidden: true }, "Cancel");
  const outcome = element("p", { className: "setting-outcome", role: "status" });
  const form = element(
    "form",
    { id: `setting-${name}`, className: "setting" },
    element("fieldset", {}, element("legend", {}, element("h2", {}, title)), words, holder),
    outcome,
    element("div", { className: "actions" }, save, cancel),
  );
  let [latest, drawn] = [null as Settings | null, ""];
  let value: () => string | string[] = () => "";
  let state: "stored" | "edited" | "warned" | "saving" = "stored";
  /** An answer that comes after another edit is about a value that is no longer shown. */
  let edits = 0;

  function enter(next: typeof state, message = "", tone = "") {
    state = next;
    save.textContent = state === "warned" ? "Go ahead" : "Save";
    cancel.hidden = state !== "edited" && state !== "warned";
    outcome.textContent = message;
    outcome.dataset.tone = tone;
  }

  function show(settings: Settings) {
    latest = settings;
    const shown = JSON.stringify([settings[name], name === "leave_out" && settings.can_leave_out]);
    if (state !== "stored" || shown === drawn) return;
    const own = draw(settings);
    holder.replaceChildren(...own.controls);
    [drawn, value] = [shown, own.value];
  }

  async function change() {
    const [own, confirmed] = [edits, state === "warned"];
    enter("saving", "Trying it…");
    const { warning } = await call("change-setting", { [name]: value(), confirmed });
    if (own !== edits) return;
    if (warning) return enter("warned", `${warning} Nothing has changed yet.`, "warning");
    enter("saving", "Saving. It is stored once indexing has worked with it, so leave CiteCue running.");
    let settings = await call("settings");
    for (; settings.is_saving && own === edits; settings = await call("settings"))
      await new Promise((resume) => setTimeout(resume, POLL_MS));
    if (own !== edits) return;
    latest = settings;
    if (settings.refusal) throw new Error(settings.refusal);
    enter("stored", "Saved.", "good");
    const hadFocus = holder.contains(document.activeElement);
    show(settings);
    if (hadFocus) save.focus();
  }

  form.oninput = () => {
    edits++;
    enter("edited");
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    if (state !== "saving") change().catch((error) => enter("edited", `Not changed. ${messageOf(error)}`, "bad"));
  };
  cancel.onclick = () => {
    enter("stored");
    drawn = "";
    if (latest) show(latest);
    save.focus();
  };
  return { form, show };
}
