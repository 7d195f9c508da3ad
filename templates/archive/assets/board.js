// Gives every board zoom, dragging, and a counter's details on a tap. The page reads the same without it.
"use strict";

class Board {
  static MOST_ZOOM = 8;
  static STEP = 1.6;

  constructor(figure) {
    this.figure = figure;
    this.svg = figure.querySelector("svg");
    this.pointers = new Map();
    this.zoom = 1;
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

  addTools() {
    const tools = Object.assign(document.createElement("div"), { className: "tools" });
    this.details = tools.appendChild(document.createElement("output"));
    for (const [textContent, ariaLabel, factor] of [["−", "Zoom out", 1 / Board.STEP], ["+", "Zoom in", Board.STEP]]) {
      const onclick = () => this.zoomBy(factor);
      tools.append(Object.assign(document.createElement("button"), { textContent, ariaLabel, onclick }));
    }
    this.figure.append(tools);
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
    this.svg.setAttribute("viewBox", [x, y, width, height].join(" "));
    this.figure.classList.toggle("zoomed", this.zoom > 1.001);
  }

  // Brings an image into sight, if the board is zoomed in on somewhere else.
  follow(image) {
    const [x, y] = [["x", "width"], ["y", "height"]].map(([at, size]) => image[at].baseVal.value + image[size].baseVal.value / 2);
    const view = this.svg.viewBox.baseVal;
    if (x < view.x || x > view.x + view.width || y < view.y || y > view.y + view.height) this.centreOn(x, y);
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
    const counters = document.elementsFromPoint(event.clientX, event.clientY).filter((e) => e.matches(".counter"));
    this.details.textContent = [...new Set(counters.map((counter) => counter.textContent))].join("\n");
  }
}

const boards = [...document.querySelectorAll("figure.board")].map((figure) => new Board(figure));
