// Shows a map of a collection or of a search's matches. Its address has the search's parameters.

import "./map.css";
import { element } from "../../../../shared/element";
import type { CoreSc, PaperMap } from "../../../../shared/generated/api";
import { MOVES } from "../../../../shared/generated/constants";
import { addressOf, type Place } from "../../address";
import { goWith } from "../../router";
import { chosenFilter } from "../../scope";
import { call } from "../../server";
import { counted, showNotices } from "../../ui/dom";
import { inColourOf, moveName } from "../../ui/moves";
import type { View } from "../../view";
import { camera, canvas, showMap } from "./drawing";
import { list, showList } from "./list";

const query = element("input", {
  id: "map-query",
  type: "search",
  ariaLabel: "Map only what matches",
  autocomplete: "off",
});
const boxes = MOVES.filter((move) => move !== "other").map((move) => ({
  move,
  box: element("input", { type: "checkbox" }),
}));
const summary = element("span", { id: "map-summary", role: "status" });
const asList = element("a", {}, "Show as a search");
const notices = element("div", { id: "map-notices", className: "notices" });
const body = element("div", { className: "map-body", hidden: true });

let lastAsked = "";
let lastDrawn = "";
let requests = 0;

export const mapView: View = { name: "map", label: "Map", focus: "map-query", isScoped: true, setUp, show };

function setUp(section: HTMLElement) {
  query.placeholder = "Map only the papers that match…";
  const chips = boxes.map(({ move, box }) => {
    box.onchange = () => form.requestSubmit();
    return inColourOf(move, element("label", { className: "chip" }, box, moveName(move)));
  });
  const moves = element("span", { className: "actions", role: "group", ariaLabel: "Moves" }, ...chips);
  const form = element("form", { className: "toolbar" }, query, element("button", {}, "Map"), moves);
  form.onsubmit = (event) => {
    event.preventDefault();
    goWith({ q: query.value.trim(), move: boxes.filter(({ box }) => box.checked).map(({ move }) => move) });
  };
  const zoom = element(
    "div",
    { className: "map-zoom" },
    element("button", { type: "button", ariaLabel: "Zoom in", onclick: () => camera.zoomBy(1) }, "+"),
    element("button", { type: "button", ariaLabel: "Zoom out", onclick: () => camera.zoomBy(-1) }, "−"),
    element("button", { type: "button", onclick: () => camera.reset() }, "Fit"),
  );
  body.append(element("div", { className: "map-frame" }, canvas, zoom), list);
  section.append(form, element("p", { className: "byline" }, summary, asList), notices, body);
}

async function show({ params }: Place) {
  const request = {
    query: params.get("q") ?? "",
    moves: MOVES.filter((move) => params.getAll("move").includes(move)),
    coresc: params.getAll("coresc") as CoreSc[],
    filter: chosenFilter(),
  };
  const [own, isNew] = [++requests, JSON.stringify(request) !== lastAsked];
  lastAsked = JSON.stringify(request);
  asList.href = addressOf("search", params);
  if (isNew) {
    query.value = request.query;
    for (const { move, box } of boxes) box.checked = request.moves.includes(move);
    summary.textContent = "Laying out the papers…";
    body.ariaBusy = "true";
  }
  try {
    const map = await call("map", request);
    if (own !== requests) return;
    summary.textContent = `${map.summary} ${legend(map)}`;
    showNotices(notices, map.notices);
    draw(map);
  } catch (error) {
    if (own !== requests) return;
    summary.textContent = "The map could not be drawn.";
    showNotices(notices, [error]);
    draw({ papers: [], clusters: [] });
  }
}

function draw({ papers, clusters }: Pick<PaperMap, "papers" | "clusters">) {
  body.ariaBusy = null;
  body.hidden = !papers.length;
  // Drawing the same map again would undo the zoom, and take the keyboard's focus away.
  const drawing = JSON.stringify([papers, clusters]);
  if (drawing === lastDrawn) return;
  lastDrawn = drawing;
  camera.reset();
  showMap({ papers, clusters });
  showList({ papers, clusters });
}

function legend({ papers, clusters }: PaperMap) {
  if (papers.length < 2) return "";
  const links = papers.reduce((sum, { cites }) => sum + cites.length, 0);
  const lines = links ? `lines are ${counted(links, "citation")}` : "no citation among them is known";
  return `Similar papers lie together in ${counted(clusters.length, "cluster")}, and ${lines}.`;
}
