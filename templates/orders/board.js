// The board in its window: scrolling, zooming, and which spot is meant by a finger, a mouse or the keys.

const THUMB = 48;
const LARGEST_AT_FIRST = 0.75;
const ZOOM_STEP = 1.35;
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

class Board {
  #scale = 1;
  #pinch = 0;

  constructor(frame, { stamps, outline }, spots, { onTap, onCursor }) {
    this.frame = frame;
    this.spots = spots;
    this.outline = outline;
    this.across = 2 * Math.max(...outline.map(([x]) => x));
    this.#draw(stamps);
    this.#setScale(Math.min(THUMB / this.across, LARGEST_AT_FIRST));
    frame.addEventListener("click", (event) => onTap(this.#spotAt(event)));
    frame.addEventListener("keydown", (event) => this.#onKey(event, onTap, onCursor));
    frame.addEventListener("touchstart", () => (this.#pinch = 0), { passive: true });
    frame.addEventListener("touchmove", (event) => this.#onPinch(event), { passive: false });
  }

  #draw(stamps) {
    const [xs, ys] = ["x", "y"].map((axis) => [...this.spots.values()].map((spot) => spot[axis]));
    const margin = 1.15 * this.across;
    const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
    this.box = { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
    this.marks = shape("g", {});
    this.ring = shape("g", {});
    const images = stamps.map(([href, x, y, width, height]) => shape("image", { href, x, y, width, height }));
    const viewBox = Object.values(this.box).join(" ");
    this.svg = shape("svg", { viewBox, "aria-hidden": true }, ...images, this.marks, this.ring);
    this.frame.replaceChildren(this.svg);
  }

  cell(name, look) {
    const { x, y } = this.spots.get(name);
    const points = this.outline.map(([dx, dy]) => `${x + dx},${y + dy}`).join(" ");
    return shape("polygon", { points, class: look, "data-spot": name });
  }

  #fitting() {
    return Math.min(this.frame.clientWidth / this.box.width, this.frame.clientHeight / this.box.height);
  }

  #setScale(scale) {
    this.#scale = Math.max(this.#fitting(), Math.min(scale, (3 * THUMB) / this.across));
    this.svg.setAttribute("width", this.box.width * this.#scale);
    this.svg.setAttribute("height", this.box.height * this.#scale);
  }

  zoom(factor) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    const middle = this.#pointAt(left + width / 2, top + height / 2);
    this.#setScale(this.#scale * factor);
    this.#centre(middle);
  }

  #onPinch(event) {
    if (event.touches.length !== 2) return;
    event.preventDefault();
    const [one, other] = event.touches;
    const span = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    if (this.#pinch) this.zoom(span / this.#pinch);
    this.#pinch = span;
  }

  #centre({ x, y }) {
    const { clientWidth, clientHeight } = this.frame;
    this.frame.scrollTo(
      (x - this.box.x) * this.#scale - clientWidth / 2,
      (y - this.box.y) * this.#scale - clientHeight / 2,
    );
  }

  // Puts the middle of these spots in the middle of the window.
  show(names) {
    const spots = names.map((name) => this.spots.get(name)).filter(Boolean);
    if (!spots.length) return;
    const mean = (axis) => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length;
    const middle = { x: mean("x"), y: mean("y") };
    this.#centre(middle);
    this.#moveCursor(nearest(spots, middle));
  }

  // Shows a spot, and as much as it can of what lies toward the others.
  showFrom(name, others) {
    this.show([...others, ...others.map(() => name), name]);
    this.#moveCursor(this.spots.get(name));
    this.#revealCursor();
  }

  #revealCursor() {
    this.ring.firstChild.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #pointAt(clientX, clientY) {
    const { left, top } = this.svg.getBoundingClientRect();
    return { x: this.box.x + (clientX - left) / this.#scale, y: this.box.y + (clientY - top) / this.#scale };
  }

  // "" for a tap that is on no spot.
  #spotAt(event) {
    const point = this.#pointAt(event.clientX, event.clientY);
    const spot = nearest([...this.spots.values()], point);
    if (apart(spot, point) > 0.72 * this.across) return "";
    this.#moveCursor(spot);
    return spot.name;
  }

  #moveCursor(spot) {
    this.cursor = spot;
    this.ring.replaceChildren(this.cell(spot.name, "cursor"));
  }

  #onKey(event, onTap, onCursor) {
    if (event.key === "Enter" || event.key === " ") {
      onTap(this.cursor.name);
    } else if (event.key in KEY_STEPS) {
      this.#step(...KEY_STEPS[event.key]);
      onCursor(this.cursor.name);
    } else {
      return;
    }
    event.preventDefault();
  }

  // Between hexes that lie equally near, it keeps to the column of their names, so that up and down don't drift.
  #step(dx, dy) {
    const from = this.cursor;
    const ahead = [...this.spots.values()].filter((spot) => (spot.x - from.x) * dx + (spot.y - from.y) * dy > 0);
    const cost = (spot) => {
      const aside = Math.abs((spot.x - from.x) * dy + (spot.y - from.y) * dx);
      return apart(spot, from) + aside - (spot.name.startsWith(from.name.slice(0, 2)) ? 1 : 0);
    };
    if (!ahead.length) return;
    this.#moveCursor(ahead.reduce((best, spot) => (cost(spot) < cost(best) ? spot : best)));
    this.#revealCursor();
  }
}

const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
const nearest = (spots, point) => spots.reduce((best, spot) => (apart(spot, point) < apart(best, point) ? spot : best));
