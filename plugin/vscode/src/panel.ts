// Runs the side panel, which shows suggestions that follow the cursor, or the results of a search.

import { commands, Uri, type WebviewView, type WebviewViewProvider } from "vscode";
import { debounce } from "../../shared/debounce";
import { SecondLook } from "../../shared/second-look";
import { EMPTY, type FromPage, type Listing, type ToPage } from "./messages";
import { copyReference } from "./missing";
import { Offer } from "./offer";
import { manuscriptEditor, placeIn, type Server } from "./server";

const NO_MANUSCRIPT = "Open a manuscript to cite in.";
const PAUSE_MS = 250;
const LONGEST_WAIT_MS = 1_000;

export class Panel implements WebviewViewProvider {
  private view: WebviewView | undefined;
  private search = { query: "", moves: [] as string[] };
  private wantsFocus = false;
  private listHasFocus = false;
  private readonly offer = new Offer();
  private readonly secondLook = new SecondLook<Listing>();
  private readonly update = debounce(() => this.show(), PAUSE_MS, LONGEST_WAIT_MS);

  constructor(
    private readonly server: Server,
    private readonly folder: Uri,
  ) {}

  resolveWebviewView(view: WebviewView): void {
    this.view = view;
    this.listHasFocus = false;
    const { webview } = view;
    const address = (file: string) => webview.asWebviewUri(Uri.joinPath(this.folder, file));
    webview.options = { enableScripts: true, localResourceRoots: [this.folder] };
    webview.html = `<!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy"
        content="default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}">
      <link rel="stylesheet" href="${address("media/panel.css")}">
      <form role="search">
        <input type="search" placeholder="Search your library" aria-label="Search your library">
        <div id="moves" role="group" aria-label="Search only these moves"></div>
        <p id="refusal" role="alert"></p>
      </form>
      <main>
        <p id="reading" role="status"></p>
        <section id="missing"></section>
        <h2 aria-live="polite"></h2>
        <div id="notices"></div>
        <ol></ol>
      </main>
      <script src="${address("dist/page.js")}"></script>`;
    webview.onDidReceiveMessage((message: FromPage) => this.receive(message));
    view.onDidChangeVisibility(() => this.refresh());
    view.onDidDispose(() => {
      this.view = undefined;
    });
  }

  refresh(): void {
    this.dim();
    if (this.view?.visible) this.update();
  }

  followCursor(): void {
    if (!this.isSearching()) this.refresh();
  }

  async focusSearch(): Promise<void> {
    this.wantsFocus = !this.view; // A new page hears nothing until it has loaded.
    await commands.executeCommand("citecue.panel.focus");
    this.tell({ kind: "focus" });
  }

  private async show(): Promise<void> {
    const place = this.place();
    const editor = manuscriptEditor();
    const listing = await this.ask();
    this.present(place, listing);
    if (!(editor && listing.provisional)) return this.secondLook.cancel();
    this.secondLook.follow({
      ask: () => this.server.secondLook(editor),
      isWanted: () => Boolean(this.view?.visible) && place === this.place(),
      isInUse: () => this.listHasFocus,
      show: (better) => this.present(place, better),
      fail: () => this.present(place, { ...listing, provisional: false }),
    });
  }

  private present(place: string, listing: Listing): void {
    this.offer.show(place, listing);
    this.tell({ kind: "show", listing });
    this.dim();
  }

  private receive(message: FromPage): void {
    if (message.kind === "cite") this.cite(message.id);
    else if (message.kind === "copy") copyReference(message.reference);
    else if (message.kind === "reach") this.secondLook.holdStill();
    else if (message.kind === "hold") this.listHasFocus = message.hasFocus;
    else this.searchFor(message);
  }

  private searchFor(search: Panel["search"]): void {
    if (this.wantsFocus) this.tell({ kind: "focus" });
    this.wantsFocus = false;
    this.search = search;
    this.refresh();
  }

  private async cite(id: string): Promise<void> {
    const editor = manuscriptEditor();
    const reason = editor ? this.offer.take(id, this.place(), "pointer") : NO_MANUSCRIPT;
    if (reason) this.tell({ kind: "refuse", reason });
    else if (editor) {
      this.secondLook.cancel();
      await this.server.cite(editor, id).finally(() => this.refresh());
    }
  }

  /** Returns a name for what the list answers. A search's results hold wherever the cursor is. */
  private place(): string {
    const editor = manuscriptEditor();
    return this.isSearching() ? JSON.stringify(this.search) : editor ? placeIn(editor) : "";
  }

  private dim(): void {
    this.tell({ kind: "dim", isBehind: this.offer.isBehind(this.place()) });
  }

  private isSearching(): boolean {
    return Boolean(this.search.query || this.search.moves.length);
  }

  private async ask(): Promise<Listing> {
    if (this.isSearching()) return this.server.search(this.search.query, this.search.moves);
    const editor = manuscriptEditor();
    return editor ? this.server.suggest(editor) : { ...EMPTY, heading: NO_MANUSCRIPT };
  }

  private tell(message: ToPage): void {
    this.view?.webview.postMessage(message);
  }
}
