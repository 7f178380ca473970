// Citing at the cursor from the keyboard.

import { type QuickPickItem, window } from "vscode";
import { latest } from "./latest";
import type { Listing } from "./messages";
import { manuscriptEditor, type Server } from "./server";

type Choice = QuickPickItem & { id?: string };

export function pick(server: Server): void {
  const editor = manuscriptEditor();
  if (!editor) return;
  const picker = window.createQuickPick<Choice>();
  picker.placeholder = "Type to narrow by author, title or key";
  const ask = latest(
    () => server.suggest(editor, picker.value),
    (listing) => {
      picker.title = listing.heading;
      picker.items = choices(listing);
      picker.busy = false;
    },
    60,
  );
  const refresh = () => {
    picker.busy = true;
    ask();
  };
  const following = server.onStatus(() => picker.items.some(({ id }) => id) || refresh());
  picker.onDidChangeValue(refresh);
  picker.onDidAccept(() => {
    const id = picker.selectedItems[0]?.id;
    if (!id || picker.busy) return;
    picker.hide();
    server.cite(editor, id);
  });
  picker.onDidHide(() => following.dispose());
  picker.show();
  refresh();
}

function choices({ cards, notices }: Listing): Choice[] {
  // The picker would draw "$(name)" as an icon. The server has narrowed the list already.
  const literal = (text: string) => text.replaceAll("$(", "\\$(");
  return [
    ...cards.map(({ id, title, byline, quotes }) => ({
      id,
      label: literal(byline),
      description: literal(title),
      detail: quotes[0] && literal(quotes[0].text),
      alwaysShow: true,
    })),
    ...notices.map((notice) => ({ label: `$(info) ${literal(notice)}`, alwaysShow: true })),
  ];
}
