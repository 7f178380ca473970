// Lists the map's papers by cluster, for the keyboard and for screen readers.

import { element } from "../../../../shared/element";
import type { MappedPaper, PaperMap } from "../../../../shared/generated/api";
import { addressOf } from "../../address";
import { counted } from "../../ui/dom";
import { reveal, stress } from "./drawing";

export const list = element("div", { id: "map-list", role: "group", ariaLabel: "Papers by cluster" });

export function showList({ papers, clusters }: Pick<PaperMap, "papers" | "clusters">) {
  const folds = clusters.map((name, cluster) => {
    const rows = papers.flatMap((paper, at) => (paper.cluster === cluster ? [row(paper, at)] : []));
    const summary = element(
      "summary",
      {},
      element("strong", {}, name),
      element("small", {}, ` ${counted(rows.length, "paper")}`),
    );
    summary.onfocus = summary.onpointerenter = () => stress(cluster);
    summary.onblur = summary.onpointerleave = () => stress(null);
    const fold = element("details", { open: clusters.length === 1 }, summary, element("ol", {}, ...rows));
    fold.dataset.cluster = String(cluster);
    return fold;
  });
  list.replaceChildren(...folds);
}

function row({ id, title, byline, retracted }: MappedPaper, at: number) {
  const link = element("a", { href: addressOf("paper", {}, id) }, title || byline);
  link.onfocus = link.onpointerenter = () => reveal(at);
  link.onblur = link.onpointerleave = () => reveal(-1);
  return element(
    "li",
    {},
    link,
    " ",
    retracted ? element("mark", {}, "Retracted") : "",
    element("small", {}, ` ${byline}`),
  );
}
