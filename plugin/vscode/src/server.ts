// Starts the language server, and runs the commands of its own that the panel and the picker use.

import { homedir } from "node:os";
import { commands, EventEmitter, languages, Selection, type TextEditor, window, workspace } from "vscode";
import { ExecuteCommandRequest, LanguageClient, State } from "vscode-languageclient/node";
import { EDITOR_FILES, EDITOR_LANGUAGES } from "../../shared/generated/constants";
import { EMPTY, type Listing, type Status } from "./messages";
import { languageServerCommand } from "./program";

// Files are matched by name, since VS Code knows most of these languages only once their extensions are installed.
const MANUSCRIPTS = [
  { scheme: "file", pattern: EDITOR_FILES },
  ...EDITOR_LANGUAGES.map((language) => ({ scheme: "untitled", language })),
];
// The server must know of unsaved changes to these before it adds to them.
const BIBLIOGRAPHIES = { scheme: "file", pattern: "**/*.{bib,bibtex,biblatex,json,yaml,yml}" };

export function manuscriptEditor(): TextEditor | undefined {
  const editor = window.activeTextEditor;
  return editor && languages.match(MANUSCRIPTS, editor.document) ? editor : undefined;
}

/** Returns a name for the cursor's place, which differs after any edit or move, and between documents. */
export function placeIn(editor: TextEditor): string {
  return JSON.stringify([cursorOf(editor), editor.document.version]);
}

/** This client's faults go to the log alone. `Server` puts them in words that say what to do. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export class Server {
  status: Status = { state: "stopped", message: "CiteCue starts when you first cite." };
  private readonly changes = new EventEmitter<Status>();
  readonly onStatus = this.changes.event;
  private readonly outputChannel = window.createOutputChannel("CiteCue", { log: true });
  private client: LanguageClient | undefined;
  private restarting = Promise.resolve();

  /** Restarts in turn, as a client that is still starting cannot be stopped, and would keep its commands. */
  restart(): Promise<void> {
    const start = () => this.start();
    this.restarting = this.restarting.then(start, start);
    return this.restarting;
  }

  private async start(): Promise<void> {
    await this.stop();
    const { command, args } = languageServerCommand();
    const client = new QuietClient(
      "citecue",
      "CiteCue",
      // Windows would otherwise look for the program in the open folder first.
      { command, args, options: { cwd: homedir() } },
      {
        documentSelector: [...MANUSCRIPTS, BIBLIOGRAPHIES],
        initializationOptions: { check: workspace.getConfiguration("citecue").get("check"), status: true },
        outputChannel: this.outputChannel,
      },
    );
    this.client = client;
    client.onNotification("citecue/status", (status: Status) => this.report(status));
    client.onDidChangeState(({ oldState, newState }) => {
      if (this.client === client && oldState === State.Running && newState === State.Stopped)
        this.report({ state: "error", message: "CiteCue's language server stopped. Run “CiteCue: Restart”." });
    });
    try {
      await client.start();
    } catch {
      this.cannotStart(command);
    }
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) await client.stop().catch(() => {}); // One that hangs is killed.
  }

  suggest(editor: TextEditor, typed = ""): Promise<Listing> {
    return this.list("citecue.suggest", cursorOf(editor), typed);
  }

  /** Returns the list after the second look. Throws if that gave no works, since the first list is then the better. */
  async secondLook(editor: TextEditor, typed = ""): Promise<Listing> {
    const listing = await this.list("citecue.secondLook", cursorOf(editor), typed);
    if (!listing.cards.length) throw new Error(listing.notices.join(" "));
    return { ...listing, provisional: false };
  }

  search(query: string, moves: string[]): Promise<Listing> {
    return this.list("citecue.search", query, moves);
  }

  async cite(editor: TextEditor, id: string): Promise<void> {
    const place = placeIn(editor);
    await window.showTextDocument(editor.document, editor.viewColumn);
    if (placeIn(editor) !== place) {
      window.showWarningMessage("Nothing was cited, as the text or the cursor has just moved.");
      return;
    }
    // An insertion at the end of a selection would extend it, and the next key would replace it all.
    editor.selection = new Selection(editor.selection.end, editor.selection.end);
    await this.run("citecue.cite", cursorOf(editor), id);
  }

  private async list(command: string, ...args: unknown[]): Promise<Listing> {
    try {
      return (await this.run(command, ...args)) as Listing;
    } catch (error) {
      return { ...EMPTY, notices: [this.client?.isRunning() ? String(error) : this.status.message] };
    }
  }

  private async run(command: string, ...args: unknown[]): Promise<unknown> {
    if (!this.client || this.client.state === State.Stopped) throw new Error(this.status.message);
    return this.client.sendRequest(ExecuteCommandRequest.type, { command, arguments: args });
  }

  private cannotStart(command: string): void {
    const message =
      `CiteCue could not run “${command}”. Install it with “pipx install .” in its source folder, ` +
      "or set citecue.program to its path.";
    this.report({ state: "error", message });
    window.showErrorMessage(message, "Open Settings").then((chosen) => {
      if (chosen) commands.executeCommand("workbench.action.openSettings", "citecue");
    });
  }

  private report(status: Status): void {
    this.status = status;
    this.changes.fire(status);
  }
}

function cursorOf({ document, selection }: TextEditor) {
  return {
    textDocument: { uri: document.uri.toString() },
    position: { line: selection.end.line, character: selection.end.character },
  };
}
