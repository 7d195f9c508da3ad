// Steps through a game. Each turn is a script that calls replayTurn, since a page in a folder can't fetch data.
"use strict";

const SVG = "http://www.w3.org/2000/svg";
const PACE_MS = 1100;
const [board] = boards;
const byId = (id) => document.getElementById(id);
const lastTurn = Number(byId("turn").max);
const turns = new Map();
const arrivals = new Map();
// `blow` may be Infinity, for the end of a turn that has not been loaded yet.
let at = { turn: 0, blow: 0 };
let timer = null;

function replayTurn(turn) {
  arrivals.get(turn.number)({ ...turn, images: turn.stamps.map(image) });
}

function load(number) {
  if (!turns.has(number)) {
    turns.set(number, new Promise((resolve) => {
      arrivals.set(number, resolve);
      const onerror = () => {
        turns.delete(number);
        resolve({ label: `Turn ${number}`, frames: [], trouble: "This turn could not be loaded. Reload the page." });
      };
      document.head.append(Object.assign(document.createElement("script"), { src: `turn-${number}.js`, onerror }));
    }));
  }
  return turns.get(number);
}

function image([href, x, y, width, height, details]) {
  const element = document.createElementNS(SVG, "image");
  for (const [name, value] of Object.entries({ href, x, y, width, height })) element.setAttribute(name, value);
  if (details) {
    element.classList.add("counter");
    element.appendChild(document.createElementNS(SVG, "title")).textContent = details;
  }
  return element;
}

// Images that stay are left in place, so that the terrain doesn't flicker.
function draw(images, isBlow) {
  const changed = images.findLast((element) => !element.isConnected && element.matches(".counter"));
  if (isBlow && changed) board.follow(changed);
  const wanted = new Set(images);
  for (const old of [...board.svg.children]) if (!wanted.has(old)) old.remove();
  let cursor = board.svg.firstElementChild;
  for (const element of wanted) {
    if (element === cursor) cursor = cursor.nextElementSibling;
    else board.svg.insertBefore(element, cursor);
  }
}

async function go(number, blow) {
  const isBlow = number === at.turn && Math.abs(blow - at.blow) === 1;
  const goal = (at = { turn: Math.min(lastTurn, Math.max(0, number)), blow });
  const turn = await load(goal.turn);
  if (goal !== at) return;
  at.last = Math.max(0, turn.frames.length - 1);
  at.blow = Math.min(at.last, blow);
  const frame = turn.frames[at.blow];
  if (frame) {
    board.frame(frame.window);
    draw(frame.runs.flatMap(([from, to]) => turn.images.slice(from, to)), isBlow);
  }
  board.details.textContent = "";
  byId("turn").value = at.turn;
  Object.assign(byId("blow"), { max: at.last, value: at.blow });
  Object.assign(byId("label"), { textContent: turn.label, href: `turn-${at.turn}.html` });
  byId("progress").textContent = `${at.blow + 1} of ${at.last + 1}`;
  byId("caption").textContent = frame?.caption ?? turn.trouble ?? "This turn has no picture.";
  history.replaceState(null, "", `#${at.turn}.${at.blow + 1}`);
  if (at.turn < lastTurn) load(at.turn + 1);
}

function step(by) {
  if (at.last === undefined) return;
  const blow = at.blow + by;
  if (blow >= 0 && blow <= at.last) go(at.turn, blow);
  else if (by < 0 && at.turn > 0) go(at.turn - 1, Infinity);
  else if (by > 0 && at.turn < lastTurn) go(at.turn + 1, 0);
  else if (timer) play();
}

function play() {
  clearInterval(timer);
  timer = timer ? null : setInterval(step, PACE_MS, 1);
  byId("play").textContent = timer ? "Pause" : "Play";
}

function followAddress() {
  const [, turn = 0, blow = 1] = location.hash.match(/^#(\d+)(?:\.([1-9]\d*))?$/) ?? [];
  go(Number(turn), blow - 1);
}

const buttons = {
  "previous-turn": () => go(at.turn - 1, Infinity),
  previous: () => step(-1),
  play,
  next: () => step(1),
  "next-turn": () => go(at.turn + 1, Infinity),
};
const keys = {
  ArrowLeft: (event) => buttons[event.shiftKey ? "previous-turn" : "previous"](),
  ArrowRight: (event) => buttons[event.shiftKey ? "next-turn" : "next"](),
  Home: () => go(0, 0),
  End: () => go(lastTurn, Infinity),
  " ": play,
  "+": () => board.zoomBy(Board.STEP),
  "=": () => board.zoomBy(Board.STEP),
  "-": () => board.zoomBy(1 / Board.STEP),
  0: () => board.zoomBy(0),
};

for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
byId("turn").addEventListener("input", (event) => go(event.target.valueAsNumber, Infinity));
byId("blow").addEventListener("input", (event) => go(at.turn, event.target.valueAsNumber));
addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  const taken = event.target.matches(event.key === " " ? "button" : event.key.length > 1 ? "input" : ":not(*)");
  if (taken || event.ctrlKey || event.metaKey || event.altKey || !(event.key in keys)) return;
  event.preventDefault();
  keys[event.key](event);
});
byId("replay").hidden = false;
followAddress();
