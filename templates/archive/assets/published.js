// Gets what the Dice page checks from the other files of its game. Each gives null for a file that is not there.
"use strict";

const IN_FOLDER = location.protocol === "file:";
const FRAME_PATIENCE_MS = 2000;

// Throws if the server can't be reached, which is no fault of the dice.
async function fetchText(file) {
  // To ask whether a kept copy still holds is not enough: a server knows a file's age only to the second.
  const response = await fetch(file, { cache: "reload" });
  // Some servers answer 403 for a file that they don't have.
  if ([403, 404].includes(response.status)) return null;
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.text();
}

async function diceOnPage(file) {
  if (IN_FOLDER) return diceInFrame(file);
  const html = await fetchText(file);
  return html === null ? null : shownDice(new DOMParser().parseFromString(html, "text/html"));
}

function diceInFrame(file) {
  return new Promise((resolve) => {
    const frame = Object.assign(document.createElement("iframe"), { hidden: true, src: `${file}#tell-dice` });
    const hear = (event) => {
      if (event.source === frame.contentWindow) finish(event.data);
    };
    const finish = (shown) => {
      removeEventListener("message", hear);
      frame.remove();
      resolve(shown);
    };
    addEventListener("message", hear);
    frame.addEventListener("load", () => setTimeout(finish, FRAME_PATIENCE_MS, null));
    document.body.append(frame);
  });
}
