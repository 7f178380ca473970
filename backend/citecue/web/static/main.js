import { acceptInvitation } from "./api.js";
import { byId } from "./dom.js";
import { followLibrary } from "./library.js";
import { refreshPad, setUpPad } from "./pad.js";
import { setUpPaper } from "./paper.js";
import { refreshSearch, setUpSearch } from "./search.js";

function refresh() {
  refreshPad();
  refreshSearch();
}

async function showView() {
  await acceptInvitation();
  const view = location.hash === "#search" ? "search" : "write";
  for (const link of document.querySelectorAll("nav a")) {
    const name = link.getAttribute("href")?.slice(1) ?? "";
    byId(name, HTMLElement).hidden = name !== view;
    link.ariaCurrent = name === view ? "page" : null;
  }
  byId(view === "search" ? "query" : "draft", HTMLElement).focus();
  refresh();
}

setUpPad();
setUpSearch();
setUpPaper(refresh);
addEventListener("hashchange", showView);
await showView();
followLibrary(refresh);
