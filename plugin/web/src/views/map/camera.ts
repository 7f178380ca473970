// Zooms and moves the map, by the wheel, by dragging and by keys.

const CLOSEST = 24;
const STEP = 1.5;
const KEY_PIXELS = 60;
const DRAG_PIXELS = 4;
const MOVES: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** A point of the whole map is drawn at `zoom` times its place, plus `x` and `y`. */
export class Camera {
  zoom = 1;
  x = 0;
  y = 0;
  /** A drag ends with a click, which must open nothing. */
  wasDragged = false;

  constructor(
    private box: HTMLElement,
    private onChange: () => void,
  ) {
    box.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    box.addEventListener("keydown", (event) => this.onKey(event));
    box.addEventListener("pointerdown", (event) => this.onPress(event));
  }

  reset() {
    this.set(1, 0, 0);
  }

  /** Zooms by so many steps, about a point that stays where it is. */
  zoomBy(steps: number, x = this.box.clientWidth / 2, y = this.box.clientHeight / 2) {
    const zoom = Math.min(CLOSEST, Math.max(1, this.zoom * STEP ** steps));
    this.set(zoom, x - ((x - this.x) * zoom) / this.zoom, y - ((y - this.y) * zoom) / this.zoom);
  }

  moveBy(x: number, y: number) {
    this.set(this.zoom, this.x + x, this.y + y);
  }

  private set(zoom: number, x: number, y: number) {
    this.zoom = zoom;
    this.x = Math.min(0, Math.max(x, (1 - zoom) * this.box.clientWidth));
    this.y = Math.min(0, Math.max(y, (1 - zoom) * this.box.clientHeight));
    this.onChange();
  }

  private onWheel(event: WheelEvent) {
    event.preventDefault();
    const { left, top } = this.box.getBoundingClientRect();
    const steps = event.deltaMode ? Math.sign(event.deltaY) : Math.max(-1, Math.min(1, event.deltaY / 120));
    this.zoomBy(-steps, event.clientX - left, event.clientY - top);
  }

  private onKey(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const move = MOVES[event.key];
    if (move) this.moveBy(KEY_PIXELS * move[0], KEY_PIXELS * move[1]);
    else if (event.key === "+" || event.key === "=") this.zoomBy(1);
    else if (event.key === "-") this.zoomBy(-1);
    else if (event.key === "0") this.reset();
    else return;
    event.preventDefault();
  }

  private onPress(press: PointerEvent) {
    if (press.button) return;
    const [x, y, dragging] = [this.x, this.y, new AbortController()];
    const options = { signal: dragging.signal };
    this.wasDragged = false;
    const follow = ({ clientX, clientY }: PointerEvent) => {
      const [across, down] = [clientX - press.clientX, clientY - press.clientY];
      this.wasDragged ||= Math.hypot(across, down) > DRAG_PIXELS;
      if (this.wasDragged) this.set(this.zoom, x + across, y + down);
    };
    addEventListener("pointermove", follow, options);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => dragging.abort(), options);
  }
}
