// Puts the writing pad together.

import "./write.css";
import { setUpDrafts } from "../pad/drafts";
import { setUpEditor } from "../pad/editor";
import { setUpSaving } from "../pad/saving";
import { followCursor, refreshSuggestions, setUpSuggestions } from "../pad/suggestions";
import type { View } from "../view";

export const writeView: View = {
  name: "write",
  label: "Write",
  focus: "draft",
  isScoped: true,
  setUp() {
    setUpEditor();
    setUpSuggestions();
    setUpSaving(followCursor);
    setUpDrafts();
  },
  show() {
    followCursor();
    refreshSuggestions();
  },
};
