// Lists the files that could not be read, and whatever else indexing skipped or repaired.

import "./problems.css";
import { capitalised } from "../../../../shared/display";
import { element } from "../../../../shared/element";
import type { ListedProblem, ProblemGroup, Status } from "../../../../shared/generated/api";
import { addressOf } from "../../address";
import { onStatus } from "../../header";
import { call } from "../../server";
import { byId, counted, showNotices } from "../../ui/dom";
import type { View } from "../../view";

const PAGE = 50;

const summary = element("span", { id: "problems-summary", role: "status" });
const notices = element("div", { className: "notices", role: "alert" });
const list = element("div", { id: "problem-groups" });
const link = element("a", { id: "problem-count", href: addressOf("problems"), hidden: true });

let counts = "";
let drawn = "";

export const problemsView: View = { name: "problems", label: "Problems", under: "settings", setUp, show };

function setUp(section: HTMLElement) {
  const again = element("button", { type: "button" }, "Read the library again");
  again.onclick = () => call("sync", {}).catch((error) => showNotices(notices, [error]));
  section.append(element("div", { className: "toolbar" }, summary, again), notices, list);
  byId("indexing", HTMLElement).append(link);
  onStatus(({ problems, state }: Status) => {
    const total = Object.values(problems).reduce((sum, count) => sum + count, 0);
    link.hidden = !total;
    link.textContent = counted(total, "problem");
    const before = counts;
    counts = JSON.stringify([problems, state]);
    if (counts !== before && !section.hidden) show();
  });
}

async function show() {
  try {
    const [{ groups }, { state }] = await Promise.all([call("problems"), call("status")]);
    summary.textContent = summaryOf(groups, state);
    showNotices(notices, []);
    // Drawing the same list again would take the keyboard's focus away.
    if (JSON.stringify(groups) !== drawn) list.replaceChildren(...groups.map(group));
    drawn = JSON.stringify(groups);
  } catch (error) {
    showNotices(notices, [error]);
  }
}

function summaryOf(groups: ProblemGroup[], state: Status["state"]) {
  const count = (isUnread: boolean) =>
    groups.reduce((sum, { is_unread, problems }) => sum + (is_unread === isUnread ? problems.length : 0), 0);
  const [unread, others] = [count(true), count(false)];
  const found = unread ? `${unread.toLocaleString("en")} could not be read.` : "Everything could be read.";
  const doubt = { ready: "", indexing: "Indexing is under way, so more may come.", error: "The last indexing failed." };
  const parts = [unread || state === "ready" ? found : "", others ? `${counted(others, "other remark")}.` : ""];
  return [...parts, doubt[state]].join(" ").trim();
}

function group({ kind, is_unread, advice, problems }: ProblemGroup) {
  const rows = element("ol", {}, ...problems.slice(0, PAGE).map(row));
  const more = element("button", { type: "button", hidden: problems.length <= PAGE }, "Show more");
  more.onclick = () => {
    const added = problems.slice(rows.children.length, rows.children.length + 4 * PAGE).map(row);
    rows.append(...added);
    more.hidden = rows.children.length === problems.length;
    added[0]?.focus();
  };
  const heading = element("h2", {}, `${capitalised(kind)} (${problems.length.toLocaleString("en")})`);
  const words = element("p", { className: "advice" }, element("strong", {}, "What to do: "), advice);
  return element("details", { open: is_unread }, element("summary", {}, heading), words, rows, more);
}

function row({ where, cause, item, title }: ListedProblem) {
  const name = title || where;
  const paper = item ? element("a", { href: addressOf("paper", {}, item) }, name) : name;
  return element(
    "li",
    { tabIndex: -1 },
    element("strong", {}, paper),
    name === where ? "" : element("p", { className: "byline" }, where),
    // A cause may start with a file's name, whose letters must stay as they are.
    element("p", {}, /^[a-z]+ /.test(cause) ? capitalised(cause) : cause),
  );
}
