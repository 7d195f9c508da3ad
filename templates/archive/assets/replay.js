// Steps through a game, blow by blow.
"use strict";

const PACE_MS = 1100;
const [board] = boards;
const byId = (id) => document.getElementById(id);
const lastTurn = contents.length - 1;
// `blow` may be Infinity, for the end of a turn that has not been loaded yet.
let at = { turn: 0, blow: 0 };
let timer = null;

// Elements that stay are left in place. Gives those that are new.
function draw(elements) {
  const arrived = elements.filter((element) => !element.isConnected);
  const wanted = new Set(elements);
  for (const old of [...board.svg.children]) if (!wanted.has(old)) old.remove();
  let cursor = board.svg.firstElementChild;
  for (const element of wanted) {
    if (element === cursor) cursor = cursor.nextElementSibling;
    else board.svg.insertBefore(element, cursor);
  }
  return arrived;
}

function show(turn, frame, isBlow) {
  board.frame(frame.window);
  const arrived = draw(elementsOf(turn, frame));
  // A game that doesn't say where a blow falls is followed by the counter that changed.
  const changed = isBlow && arrived.findLast((element) => element.matches(".counter"));
  if (frame.focus.length) board.follow(frame.focus);
  else if (changed) board.follow([board.middleOf(changed)]);
}

async function go(number, blow) {
  const isBlow = number === at.turn && Math.abs(blow - at.blow) === 1;
  const goal = (at = { turn: Math.min(lastTurn, Math.max(0, number)), blow });
  const turn = await loadTurn(goal.turn);
  if (goal !== at) return;
  at.last = Math.max(0, turn.frames.length - 1);
  at.blow = Math.min(at.last, blow);
  const frame = turn.frames[at.blow];
  board.hideDetails();
  if (frame) show(turn, frame, isBlow);
  const { label, playedAgain } = contents[at.turn];
  Object.assign(byId("turn"), { value: at.turn, ariaValueText: label });
  Object.assign(byId("blow"), { max: at.last, value: at.blow });
  Object.assign(byId("label"), { textContent: label, href: `turn-${at.turn}.html` });
  byId("again").hidden = !playedAgain;
  byId("progress").textContent = `${at.blow + 1} of ${at.last + 1}`;
  byId("caption").textContent = frame?.caption ?? turn.trouble ?? "This turn has no picture.";
  // A game that was resigned or called off has no turn that tells its end.
  const isEnd = at.turn === lastTurn && at.blow === at.last;
  byId("ending").hidden = !isEnd || byId("caption").textContent.includes(byId("ending").textContent);
  byId("caption").parentElement.scrollTop = 0;
  history.replaceState(null, "", `#${at.turn}.${at.blow + 1}`);
  if (at.turn < lastTurn) loadTurn(at.turn + 1);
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
  if (!timer && at.turn === lastTurn && at.blow === at.last) go(0, 0);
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
// The keys mean the same whichever button or slider was touched last. Enter still presses a button.
const isOurs = (event) => Object.hasOwn(keys, event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
addEventListener("keydown", (event) => {
  if (!isOurs(event)) return;
  event.preventDefault();
  keys[event.key](event);
});
// Some browsers press the focused button when the space bar comes up.
addEventListener("keyup", (event) => isOurs(event) && event.preventDefault());
byId("replay").hidden = false;
byId("replay").scrollIntoView();
followAddress();
