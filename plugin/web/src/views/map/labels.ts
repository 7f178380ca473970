// Labels the clusters, and then as many papers as there is room for. No label lies on another.

import { element } from "../../../../shared/element";
import type { PaperMap } from "../../../../shared/generated/api";

export interface Point {
  x: number;
  y: number;
  radius: number;
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const MOST_LABELLED = 300; // With more papers in view, a name would be hard to tell from its neighbour's.
const CLUSTER = { font: "600 12px", height: 20, padding: 12 };
const PAPER = { font: "11px", height: 14, padding: 2 };
const ROWS = Array.from({ length: 21 }, (_, step) => step / 2 - 5); // A name may lie so many lines from its centre.
const ZOOM_BUTTONS = { width: 115, height: 38 };
const LONGEST_BYLINE = 30;

const ruler = element("canvas", {}).getContext("2d");

export function showLabels(layer: HTMLElement, map: Pick<PaperMap, "papers" | "clusters">, points: Point[]) {
  const [width, height, family] = [layer.clientWidth, layer.clientHeight, getComputedStyle(layer).fontFamily];
  const isInView = (box: Box) => box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
  const seen = points
    .map((point, at) => ({ ...point, paper: map.papers[at], box: boxAround(point) }))
    .filter(({ box }) => isInView(box));
  const taken: Box[] = [{ ...ZOOM_BUTTONS, x: width - ZOOM_BUTTONS.width, y: 0 }];
  const labels: HTMLElement[] = [];

  function sizeOf(text: string, style: typeof PAPER) {
    if (ruler) ruler.font = `${style.font} ${family}`;
    return {
      width: Math.ceil(ruler?.measureText(text).width ?? 8 * text.length) + style.padding,
      height: style.height,
    };
  }

  function add(text: string, places: Box[]) {
    const free = places.find((box) => isInView(box) && !taken.some((other) => overlap(box, other)));
    if (!free) return;
    const label = element("span", {}, text);
    Object.assign(label.style, { left: `${free.x}px`, top: `${free.y}px`, width: `${free.width}px` });
    taken.push(free);
    labels.push(label);
    return label;
  }

  for (const [cluster, name] of map.clusters.entries()) {
    const own = seen.filter(({ paper }) => paper?.cluster === cluster);
    if (!own.length) continue;
    const [x, y] = [median(own.map((one) => one.x)), median(own.map((one) => one.y))];
    // A label moves a little to hide fewer papers, and drops words if it finds no room.
    const hidden = (box: Box) => seen.filter((one) => overlap(box, one.box)).length;
    const cost = (box: Box) => hidden(box) + ((box.y - y) / box.height + 0.5) ** 2 * (own.length / 250);
    for (const terms of [width > 800 ? 3 : 2, 1]) {
      const text = name.split(", ").slice(0, terms).join(", ");
      const size = sizeOf(text, CLUSTER);
      const left = Math.max(0, Math.min(x - size.width / 2, width - size.width));
      const places = ROWS.map((rows) => ({ ...size, x: left, y: y + (rows - 0.5) * size.height }));
      const label = add(
        text,
        places.toSorted((one, other) => cost(one) - cost(other)),
      );
      if (!label) continue;
      label.dataset.cluster = String(cluster);
      break;
    }
  }

  taken.push(...seen.map(({ box }) => box));
  const named = seen.length > MOST_LABELLED ? [] : seen.toSorted((one, other) => other.radius - one.radius);
  for (const { x, y, radius, paper } of named) {
    const text = paper?.byline.slice(0, LONGEST_BYLINE) ?? "";
    const size = sizeOf(text, PAPER);
    const sides = [x + radius + 1, x - radius - 1 - size.width];
    add(
      text,
      sides.map((left) => ({ ...size, x: left, y: y - size.height / 2 })),
    );
  }
  layer.replaceChildren(...labels);
}

function boxAround({ x, y, radius }: Point): Box {
  return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
}

function overlap(one: Box, other: Box) {
  const isBeside = one.x + one.width <= other.x || other.x + other.width <= one.x;
  return !isBeside && one.y + one.height > other.y && other.y + other.height > one.y;
}

function median(values: number[]) {
  return values.toSorted((one, other) => one - other)[values.length >> 1] ?? 0;
}
