// Loads the replay's turns. Each is a script that calls replayTurn, since a page in a folder can't fetch data.
"use strict";

// For each turn: its label, the version of its script, and whether it was played again.
const contents = JSON.parse(document.getElementById("contents").textContent).map(([label, version, playedAgain]) => ({
  label,
  version,
  playedAgain,
}));
const loadedTurns = new Map();
const arrivals = new Map();
const drawnStamps = new Map();

function replayTurn(number, packed) {
  arrivals.get(number)?.(packed);
}

function arrivalOf(number) {
  return new Promise((resolve, reject) => {
    arrivals.set(number, resolve);
    // The version keeps the browser from showing a turn that has since been played again.
    const src = `turn-${number}.js?v=${contents[number].version}`;
    document.head.append(Object.assign(document.createElement("script"), { src, onerror: reject, onload: reject }));
  });
}

function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function loadTurn(number) {
  if (!loadedTurns.has(number)) {
    const failed = () => {
      loadedTurns.delete(number);
      const trouble = window.DecompressionStream
        ? "This turn could not be loaded. Reload the page."
        : "This browser is too old for the replay. Each turn's own page has its board.";
      return { frames: [], trouble };
    };
    loadedTurns.set(number, arrivalOf(number).then(unpack).catch(failed));
  }
  return loadedTurns.get(number);
}

// A stamp is the same element in every frame and turn that has it, so that the terrain doesn't flicker.
function stampElement(markup, x, y, details) {
  if (!drawnStamps.has(markup)) drawnStamps.set(markup, new Map());
  const copies = drawnStamps.get(markup);
  const place = `${x} ${y} ${details}`;
  if (!copies.has(place)) {
    const create = (name) => document.createElementNS("http://www.w3.org/2000/svg", name);
    const element = create("g");
    element.setAttribute("transform", `translate(${x} ${y})`);
    element.innerHTML = markup;
    if (details) {
      element.classList.add("counter");
      element.prepend(Object.assign(create("title"), { textContent: details }));
    }
    copies.set(place, element);
  }
  return copies.get(place);
}

function elementsOf(turn, frame) {
  const stamps = frame.runs.flatMap(([from, to]) => turn.stamps.slice(from, to));
  return stamps.map(([shape, x, y, details]) => stampElement(turn.shapes[shape], x, y, details));
}
