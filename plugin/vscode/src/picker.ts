// Cites at the cursor from the keyboard.

import { window } from "vscode";
import { debounce } from "../../shared/debounce";
import { SecondLook } from "../../shared/second-look";
import { type Choice, choices } from "./choices";
import type { Listing } from "./messages";
import { Offer } from "./offer";
import { manuscriptEditor, placeIn, type Server } from "./server";

const PAUSE_MS = 60;
const LONGEST_WAIT_MS = 1_000;

export function pick(server: Server): void {
  const editor = manuscriptEditor();
  if (!editor) return;
  const picker = window.createQuickPick<Choice>();
  picker.placeholder = "Type to narrow by author, title or key";
  const offer = new Offer();
  const place = () => placeIn(editor) + picker.value;
  const secondLook = new SecondLook<Listing>();
  let isOpen = true;
  const firstWork = () => picker.items.filter(({ id }) => id).slice(0, 1);
  const present = (asked: string, listing: Listing) => {
    offer.show(asked, listing);
    picker.title = listing.heading;
    picker.items = choices(listing);
    picker.activeItems = firstWork();
    picker.busy = listing.provisional || offer.isBehind(place());
  };
  const show = async () => {
    const asked = place();
    const listing = await server.suggest(editor, picker.value);
    present(asked, listing);
    if (!listing.provisional) return secondLook.cancel();
    secondLook.follow({
      ask: () => server.secondLook(editor, picker.value),
      isWanted: () => isOpen && asked === place(),
      // A new list would put the highlight back on its first work.
      isInUse: () => picker.activeItems.some((item) => item !== firstWork()[0]),
      show: (better) => present(asked, better),
      fail: () => {
        picker.busy = false;
      },
    });
  };
  const ask = debounce(show, PAUSE_MS, LONGEST_WAIT_MS);
  const refresh = () => {
    picker.busy = true;
    ask();
  };
  const following = server.onStatus(() => picker.items.some(({ id }) => id) || refresh());
  picker.onDidChangeValue(refresh);
  picker.onDidAccept(() => {
    const { id, isMissing } = picker.selectedItems[0] ?? {};
    if (isMissing) picker.title = "Not cited: that work is not in your library. Its button copies its reference.";
    if (!id) return;
    const reason = offer.take(id, place(), "key");
    if (reason) {
      picker.title = reason;
      if (offer.isBehind(place())) refresh();
    } else {
      picker.hide();
      server.cite(editor, id);
    }
  });
  picker.onDidTriggerItemButton(({ item, button }) => item.buttons?.find((own) => own === button)?.press());
  picker.onDidHide(() => {
    isOpen = false;
    following.dispose();
  });
  picker.show();
  refresh();
}
