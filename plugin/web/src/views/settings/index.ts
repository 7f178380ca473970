// Shows the settings, each of which takes effect in the running server.

import "./settings.css";
import { element } from "../../../../shared/element";
import { call } from "../../server";
import { showNotices } from "../../ui/dom";
import type { View } from "../../view";
import { indexingPanel } from "./indexing";
import { settingForm } from "./setting";
import { SETTINGS } from "./table";

const notices = element("div", { id: "settings-notices", className: "notices", role: "alert" });
const forms = SETTINGS.map(settingForm);

export const settingsView: View = {
  name: "settings",
  label: "Settings",
  isUpkeep: true,
  setUp: (section) => section.append(notices, indexingPanel(), ...forms.map(({ form }) => form)),
  async show() {
    try {
      const settings = await call("settings");
      for (const { show } of forms) show(settings);
      // A form tells of its own change, unless the page has been loaded again since.
      const isTold = forms.some(({ form }) => form.querySelector(".setting-outcome:not(:empty)"));
      const refusal = settings.refusal && `The last change was not made. ${settings.refusal}`;
      const remark = settings.is_saving ? "The last change is still being saved." : refusal;
      showNotices(notices, remark && !isTold ? [remark] : []);
    } catch (error) {
      showNotices(notices, [error]);
    }
  },
};
