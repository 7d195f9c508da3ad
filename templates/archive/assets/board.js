// Gives every board zoom, dragging, and a counter's details on a tap. The page reads the same without it.
"use strict";

class Board {
  static MOST_ZOOM = 8;
  static STEP = 1.6;
  // The part of the window, at each edge, in which the action counts as out of sight.
  static RIM = 0.15;

  constructor(figure) {
    this.figure = figure;
    this.svg = figure.querySelector("svg");
    this.pointers = new Map();
    this.zoom = 1;
    this.copySharedBoard();
    this.addTools();
    const { x, y, width, height } = this.svg.viewBox.baseVal ?? {};
    if (width) this.frame([x, y, width, height]);
    this.svg.addEventListener("pointerdown", (event) => this.press(event));
    this.svg.addEventListener("click", (event) => this.tap(event));
    this.svg.addEventListener("dblclick", (event) => this.zoomBy(Board.STEP, this.pointAt(event)));
    addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    }
  }

  // A close-up only refers to the whole board, and what is referred to can't be tapped.
  copySharedBoard() {
    const reference = this.svg.querySelector(".same");
    reference?.replaceWith(...document.querySelector(reference.getAttribute("href")).cloneNode(true).children);
  }

  addTools() {
    const tools = Object.assign(document.createElement("div"), { className: "tools" });
    this.details = this.figure.appendChild(document.createElement("output"));
    for (const [textContent, ariaLabel, factor] of [["−", "Zoom out", 1 / Board.STEP], ["+", "Zoom in", Board.STEP]]) {
      const onclick = () => this.zoomBy(factor);
      tools.append(Object.assign(document.createElement("button"), { textContent, ariaLabel, onclick }));
    }
    this.details.addEventListener("click", () => this.hideDetails());
    this.svg.after(tools);
  }

  // Sets the whole picture's window. The zoom is kept for as long as that stays the same.
  frame(whole) {
    if (String(whole) === String(this.whole)) return;
    const [x, y, width, height] = (this.whole = whole);
    this.centre = { x: x + width / 2, y: y + height / 2 };
    this.zoomBy(0);
  }

  zoomBy(factor, fixed = this.centre) {
    if (!this.whole) return;
    const zoom = Math.min(Board.MOST_ZOOM, Math.max(1, this.zoom * factor));
    const pull = this.zoom / zoom;
    this.zoom = zoom;
    this.centreOn(fixed.x + (this.centre.x - fixed.x) * pull, fixed.y + (this.centre.y - fixed.y) * pull);
  }

  centreOn(x, y) {
    const [left, top, wholeWidth, wholeHeight] = this.whole;
    const [width, height] = [wholeWidth / this.zoom, wholeHeight / this.zoom];
    x = Math.min(left + wholeWidth - width, Math.max(left, x - width / 2));
    y = Math.min(top + wholeHeight - height, Math.max(top, y - height / 2));
    this.centre = { x: x + width / 2, y: y + height / 2 };
    const window = [x, y, width, height].join(" ");
    if (window !== this.svg.getAttribute("viewBox")) this.hideDetails();
    this.svg.setAttribute("viewBox", window);
    this.figure.classList.toggle("zoomed", this.zoom > 1.001);
  }

  // Brings these points into sight, and zooms out if they lie too far apart for that.
  follow(points) {
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    const isWithin = (from, to, start, size) => from >= start + Board.RIM * size && to <= start + (1 - Board.RIM) * size;
    if (isWithin(left, right, x, width) && isWithin(top, bottom, y, height)) return;
    const crowding = Math.max((right - left) / width, (bottom - top) / height) / (1 - Board.RIM);
    if (crowding > 1) this.zoomBy(1 / crowding);
    this.centreOn((left + right) / 2, (top + bottom) / 2);
  }

  middleOf(element) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const { x, y } = this.pointAt({ clientX: left + width / 2, clientY: top + height / 2 });
    return [x, y];
  }

  pointAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  press(event) {
    this.pointers.set(event.pointerId, event);
    this.travel = 0;
  }

  // One finger drags the board, and two pinch it.
  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last || !this.whole) return;
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    this.pointers.set(event.pointerId, event);
    this.travel += apart(event, last);
    if (other) {
      this.zoomBy(apart(event, other) / (apart(last, other) || 1), this.pointAt(other));
    } else {
      const [from, to] = [this.pointAt(last), this.pointAt(event)];
      this.centreOn(this.centre.x + from.x - to.x, this.centre.y + from.y - to.y);
    }
  }

  // Tells of every counter under the finger, so that none is hidden in a stack.
  tap(event) {
    if (this.travel > 8) return;
    const under = document.elementsFromPoint(event.clientX, event.clientY).map((element) => element.closest(".counter"));
    const counters = under.filter(Boolean);
    const told = new Set(counters.map((counter) => counter.querySelector("title").textContent));
    this.details.textContent = [...told].join("\n");
    if (counters.length) this.putDetailsBy(counters[0]);
  }

  // Above the counter, where the finger doesn't hide them, or else below it; and always on the screen.
  putDetailsBy(counter) {
    const GAP = 8;
    const within = (low, value, high) => Math.max(low, Math.min(value, high));
    this.details.style.translate = "0 0";
    const [piece, note, map] = [counter, this.details, this.svg].map((element) => element.getBoundingClientRect());
    const [leftmost, rightmost] = [Math.max(0, map.left), Math.min(innerWidth, map.right)];
    const left = within(leftmost + GAP, piece.left + (piece.width - note.width) / 2, rightmost - note.width - GAP);
    const above = piece.top - note.height - GAP;
    const top = above >= Math.max(0, map.top) ? above : within(0, piece.bottom + GAP, innerHeight - note.height);
    this.details.style.translate = `${left - note.left}px ${top - note.top}px`;
  }

  hideDetails() {
    this.details.textContent = "";
  }
}

const boards = [...document.querySelectorAll("figure.board")].map((figure) => new Board(figure));
