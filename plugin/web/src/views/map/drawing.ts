// Draws the papers as points and their citations as lines, and names the one that is pointed at.

import { element } from "../../../../shared/element";
import type { MappedPaper, PaperMap } from "../../../../shared/generated/api";
import { counted } from "../../ui/dom";
import { openPaper } from "../../ui/paper";
import { shape } from "../../ui/shape";
import { Camera } from "./camera";
import { type Point, showLabels } from "./labels";

const MARGIN = 30;
const REACH = 14;
const MOST_STRETCH = 1.8; // The map may be this much wider or taller than it was laid out, to fill its box.

const links = shape("path", { class: "citations" });
const ownLinks = shape("path", { class: "own-citations" });
const dots = shape("g", {});
const ring = shape("circle", { class: "ring" });
const picture = shape("svg", {}, links, ownLinks, dots, ring);
const labels = element("div", { className: "map-labels" });
const caption = element("div", { id: "map-caption", hidden: true });

export const canvas = element(
  "div",
  {
    id: "map-canvas",
    tabIndex: 0,
    role: "img",
    ariaLabel: "Map of the papers. Plus and minus zoom, and the arrow keys move it. The list has the same papers.",
  },
  picture,
  labels,
  caption,
);
export const camera = new Camera(canvas, drawSoon);

let map: Pick<PaperMap, "papers" | "clusters"> = { papers: [], clusters: [] };
let citers: number[][] = [];
let points: Point[] = [];
let marked = -1;
let frame = 0;

new ResizeObserver(() => camera.moveBy(0, 0)).observe(canvas);
canvas.onpointermove = (event) => mark(event.buttons ? -1 : nearest(event));
canvas.onpointerleave = () => mark(-1);
canvas.onclick = (event) => {
  const paper = map.papers[nearest(event)];
  if (paper && !camera.wasDragged) openPaper(paper.id);
};

export function showMap(given: typeof map) {
  map = given;
  citers = map.papers.map(() => []);
  for (const [at, { cites }] of map.papers.entries()) for (const cited of cites) citers[cited]?.push(at);
  dots.replaceChildren(...map.papers.map(({ cluster }) => shape("circle", { "data-cluster": cluster })));
  const count = citers.flat().length;
  links.setAttribute("opacity", String(Math.min(0.45, Math.max(0.06, 4 / Math.sqrt(count)))));
  marked = -1;
  draw();
}

/** Points out a paper, and brings it into view. */
export function reveal(at: number) {
  const point = points[at];
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  if (point && !(point.x > 0 && point.x < width && point.y > 0 && point.y < height))
    camera.moveBy(width / 2 - point.x, height / 2 - point.y);
  mark(at);
}

/** Fades all but one cluster, or none if it is given null. */
export function stress(cluster: number | null) {
  for (const [at, dot] of Array.from(dots.children).entries())
    dot.classList.toggle("faded", cluster !== null && map.papers[at]?.cluster !== cluster);
}

function drawSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw);
}

function draw() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  if (!width) return;
  const extent = (of: (paper: MappedPaper) => number) => 2 * Math.max(0.01, ...map.papers.map((p) => of(p) - 0.5));
  const [wide, tall] = [(width - 2 * MARGIN) / extent(({ x }) => x), (height - 2 * MARGIN) / extent(({ y }) => y)];
  const [across, down] = [Math.min(wide, MOST_STRETCH * tall), Math.min(tall, MOST_STRETCH * wide)];
  const room = (0.13 * Math.min(across, down) * camera.zoom ** 0.7) / Math.sqrt(map.papers.length);
  const radius = Math.min(6, Math.max(1.6, room));
  points = map.papers.map(({ x, y }, at) => ({
    x: camera.x + camera.zoom * (width / 2 + (x - 0.5) * across),
    y: camera.y + camera.zoom * (height / 2 + (y - 0.5) * down),
    radius: radius * Math.min(1.8, 1 + 0.15 * Math.sqrt(citers[at]?.length ?? 0)),
  }));
  for (const [at, dot] of Array.from(dots.children).entries()) place(dot, points[at]);
  links.setAttribute("d", map.papers.map(({ cites }, at) => lines(at, cites)).join(""));
  showLabels(labels, map, points);
  mark(marked);
}

function place(circle: Element, { x, y, radius }: Point = { x: 0, y: 0, radius: 0 }) {
  for (const [name, value] of Object.entries({ cx: x, cy: y, r: radius })) circle.setAttribute(name, value.toFixed(1));
}

function lines(from: number, to: number[]) {
  const at = (paper: number) => `${points[paper]?.x.toFixed(1)} ${points[paper]?.y.toFixed(1)}`;
  return to.map((other) => `M${at(from)}L${at(other)}`).join("");
}

function nearest({ clientX, clientY }: MouseEvent) {
  const { left, top } = picture.getBoundingClientRect();
  const distances = points.map(({ x, y }) => Math.hypot(x + left - clientX, y + top - clientY));
  return distances.indexOf(Math.min(REACH, ...distances));
}

function mark(at: number) {
  marked = at;
  const [paper, point, citing = []] = [map.papers[at], points[at], citers[at]];
  place(ring, point && { ...point, radius: point.radius + 3 });
  ownLinks.setAttribute("d", paper ? lines(at, [...paper.cites, ...citing]) : "");
  canvas.classList.toggle("pointing", Boolean(paper));
  caption.hidden = !paper;
  if (!paper || !point) return;
  const facts = [
    paper.retracted && "Retracted",
    paper.byline,
    paper.cites.length && `cites ${counted(paper.cites.length, "paper")} here`,
    citing.length && `cited by ${citing.length}`,
  ];
  caption.replaceChildren(element("strong", {}, paper.title), element("p", {}, facts.filter(Boolean).join(" · ")));
  caption.classList.toggle("above", point.y > canvas.clientHeight / 2);
}
