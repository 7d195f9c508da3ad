// Reads the dice as a turn's page shows them.
"use strict";

const dieName = (label, count) => `die ${count + 1} of ${label}`;

function shownFaces(page, lists) {
  const counts = new Map();
  return [...page.querySelectorAll(`${lists} > li .die`)].map((die) => {
    const label = die.closest("li").querySelector("code")?.textContent;
    const count = counts.get(label) ?? 0;
    counts.set(label, count + 1);
    return [dieName(label, count), `${die.textContent} on a ${die.nextSibling?.textContent ?? "die"}`];
  });
}

function shownDice(page) {
  const log = [...page.querySelectorAll(".told, .blows")].map((part) => part.textContent).join("");
  return {
    key: page.querySelector("#dice ~ p .key")?.textContent.trim(),
    rolls: shownFaces(page, ".dice:not(h3 + .dice)"),
    draws: shownFaces(page, "h3 + .dice"),
    log: log.replace(/[ \t\r\n]/g, ""),
    hasNext: Boolean(page.querySelector("a[rel=next][href]")),
  };
}

// In a folder one page may not read another, so the Dice page opens this one in a frame, and is told. It is all public.
if (parent !== window && location.hash === "#tell-dice") {
  parent.postMessage(shownDice(document), "*");
  // Nobody sees this copy, so its boards need not be drawn.
  document.body.replaceChildren();
}
