// Checks a manuscript or the pad's draft. The server keeps nothing, so the files go with each request.

import "./check.css";
import { element } from "../../../../shared/element";
import type { CheckFilesRequest, CheckReport, ReportedFinding } from "../../../../shared/generated/api";
import { area, chosenFormat } from "../../pad/editor";
import { call } from "../../server";
import { pathField } from "../../ui/browse";
import { showNotices } from "../../ui/dom";
import { fromBase64, offerFile } from "../../ui/files";
import type { View } from "../../view";
import { results, showFindings } from "./results";
import { type Chosen, chosenIn, dropped, isManuscript, read } from "./uploads";

/** This is what is being checked. */
interface Subject {
  request: CheckFilesRequest;
  notices: string[];
}

const SECONDS_A_REQUEST = 2;
const BYTES_A_SECOND = 5_000_000; // A large upload gets longer rounds, so that most of the time is not spent sending.
const STAGES = { reading: "Reading sentences", papers: "Reading the cited papers", suggesting: "Finding works" };
const ONLY_WHAT_WAS_CHOSEN =
  "A browser gives only the files that you choose, so a file that is reported missing may be on your disk. " +
  "Choose the manuscript's whole folder, or check it where it lies.";

const button = (label: string, id = "") => element("button", { type: "button", ...(id && { id }) }, label);
const filesInput = element("input", { id: "check-files", type: "file", multiple: true, hidden: true });
const folderInput = element("input", { id: "check-folder", type: "file", webkitdirectory: true, hidden: true });
const pathInput = element("input", { ariaLabel: "Manuscript on this computer", required: true });
const thorough = element("input", { type: "checkbox" });
const mainMenu = element("select", {});
const mainLabel = element("label", { hidden: true }, "Document ", mainMenu);
const [stop, again, download] = [button("Stop"), button("Check again"), button("Download with comments")];
const heading = element("h2", { id: "check-title", tabIndex: -1 });
const summary = element("p", { id: "check-summary", role: "status" });
const bar = element("progress", { ariaLabel: "Progress of the check" });
const notices = element("div", { id: "check-notices", className: "notices", ariaLive: "polite" });
const actions = element("span", { className: "actions" }, mainLabel, stop, again, download);
const outcome = element("div", { hidden: true }, element("div", { className: "toolbar" }, heading, actions));
const welcome = element(
  "div",
  { className: "check-drop" },
  element("h2", {}, "Drop a manuscript here, with its bibliography, or its folder or .zip"),
  element("p", {}, "The check finds unknown keys, retracted works, claims with no source, and misquoted papers."),
  element("p", {}, "It reads .docx, .odt, LaTeX, Markdown and more. Nothing leaves this computer or is changed."),
);

let subject: Subject | null = null;
/** Each run has its own number, so that a newer one silences it. */
let runs = 0;

export const checkView: View = { name: "check", label: "Check", focus: "check-choose", setUp, show() {}, onDrop };

function setUp(section: HTMLElement) {
  const [files, folder] = [button("Choose files", "check-choose"), button("Choose a folder")];
  const draft = button("Check the pad's draft");
  files.onclick = () => filesInput.click();
  folder.onclick = () => folderInput.click();
  draft.onclick = checkDraft;
  for (const input of [filesInput, folderInput]) {
    input.onchange = () => {
      if (input.files?.length) upload(chosenIn(input));
      input.value = ""; // The same file can then be chosen again, once it is edited.
    };
  }
  const field = pathField(pathInput, (name) => isManuscript(name) || /\.zip$/i.test(name));
  const inPlace = element("form", {}, field, element("button", {}, "Check"));
  inPlace.onsubmit = (event) => {
    event.preventDefault();
    start("", async () => ({ request: { path: pathInput.value }, notices: [] }));
  };
  thorough.onchange = () => run();
  mainMenu.onchange = () => {
    if (subject) subject.request.main = mainMenu.value;
    run();
  };
  again.onclick = () => (subject?.request.text === undefined ? run() : checkDraft());
  stop.onclick = () => {
    runs++;
    settle("The check was stopped. It goes on from there if you check again.", []);
  };
  download.onclick = () => run({ comments: true });

  const choices = element("span", { className: "actions" }, files, folder, draft);
  const strictness = element("label", { title: "More claims without a source, and more false alarms" });
  strictness.append(thorough, " Thorough");
  const hint = "Or check it where it lies, so that its other files are found and your edits are seen";
  outcome.append(summary, bar, notices, results);
  section.append(
    element("div", { className: "toolbar" }, choices, strictness, filesInput, folderInput),
    element("details", { className: "in-place" }, element("summary", {}, hint), inPlace),
    welcome,
    outcome,
  );
}

function onDrop(transfer: DataTransfer) {
  upload(dropped(transfer));
}

function upload(chosen: Chosen[] | Promise<Chosen[]>) {
  start("", async () => {
    const { files, notices } = await read(await chosen);
    return { request: { files }, notices };
  });
}

function checkDraft() {
  start("The pad's draft", async () => {
    if (!area.value.trim()) throw new Error("The pad is empty. Write or open a draft under Write first.");
    return { request: { text: area.value, format: chosenFormat() }, notices: [] };
  });
}

async function start(name: string, open: () => Promise<Subject>) {
  const own = ++runs;
  subject = null;
  heading.textContent = name || "Your manuscript";
  mainLabel.hidden = true;
  showFindings(null, toggle);
  showBusy();
  try {
    const opened = await open();
    if (own !== runs) return;
    subject = opened;
    await run();
  } catch (error) {
    if (own === runs) settle("It could not be checked.", [error]);
  }
}

/** Asks until the check is complete. A quiet run leaves the page as it is meanwhile. */
async function run({ comments = false, quiet = false } = {}) {
  if (!subject) return;
  const [own, { request }] = [++runs, subject];
  const size = (request.files ?? []).reduce((sum, { content = "" }) => sum + content.length, 0);
  const seconds = SECONDS_A_REQUEST + Math.floor(size / BYTES_A_SECOND);
  if (!quiet && !comments) showBusy();
  try {
    while (own === runs) {
      const report = await call("check-files", { ...request, thorough: thorough.checked, comments, seconds });
      if (own !== runs) return;
      if (report.documents[0]) heading.textContent = report.documents[0];
      if (report.complete) return showReport(report, subject);
      const { stage, done, total } = report.progress;
      showBusy(`${STAGES[stage]}: ${done.toLocaleString("en")} of ${total.toLocaleString("en")}`);
      bar.value = done / total;
    }
  } catch (error) {
    if (own !== runs) return;
    showFindings(null, toggle);
    settle("It could not be checked.", [error]);
  }
}

function showBusy(words = "Reading the manuscript…") {
  const hadFocus = actions.contains(document.activeElement) && document.activeElement !== mainMenu;
  welcome.hidden = again.hidden = download.hidden = results.inert = true;
  outcome.hidden = bar.hidden = stop.hidden = false;
  results.ariaBusy = "true";
  summary.textContent = words;
  bar.removeAttribute("value");
  showNotices(notices, []);
  if (hadFocus) stop.focus();
}

function settle(words: string, remarks: unknown[]) {
  const hadFocus = document.activeElement === stop;
  bar.hidden = stop.hidden = true;
  results.inert = false;
  results.ariaBusy = null;
  // A browser does not let a page read a chosen file again once it has been edited.
  again.hidden = !subject || Boolean(subject.request.files);
  summary.textContent = words;
  showNotices(notices, remarks);
  if (hadFocus) heading.focus();
}

function showReport(report: CheckReport, { request, notices: unread }: Subject) {
  const lacksFiles = request.files && report.findings.some(({ kind }) => kind === "missing-file");
  settle(report.summary.join(" "), [...unread, ...(lacksFiles ? [ONLY_WHAT_WAS_CHOSEN] : []), ...report.notices]);
  showFindings(report, toggle);
  download.hidden = !report.takes_comments;
  if (!request.main) {
    mainMenu.replaceChildren(...report.documents.map((name) => new Option(name)));
    mainLabel.hidden = report.documents.length < 2;
  }
  const name = report.documents[0]?.replace(/.*[\\/]/, "").replace(/\.[^.]*$/, ".checked$&");
  if (report.commented && name) offerFile(fromBase64(report.commented), name);
}

/** Dismisses or restores a finding, and checks again, since a dismissal can uncover another finding. */
async function toggle({ id, dismissed }: ReportedFinding) {
  try {
    await call("dismiss", { findings: [id ?? ""], restore: dismissed });
    await run({ quiet: true });
  } catch (error) {
    showNotices(notices, [error]);
    notices.scrollIntoView({ block: "nearest" });
  }
}
