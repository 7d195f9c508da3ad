// The Dice page's own check, and its verdict.
"use strict";

const AT_ONCE = 4;
const MOST_FAULTS_SHOWN = 20;
const byId = (id) => document.getElementById(id);
const counted = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
const pageOf = (turn) => `turn-${turn.number}.html`;

// What the archive says of itself. It is checked once, and the reader's mail whenever he gives another.
let findings = null;

function* ownPageFaults(proof) {
  const shown = (selector) => [...document.querySelectorAll(`${selector} .key`)].map((key) => key.textContent);
  const commitments = proof.chains.flatMap((chain) => [chain.end, chain.hidden_commitment, chain.hidden_key ?? []].flat());
  if (String(shown(".commitments")) !== String(commitments)) {
    yield { text: "The commitments on this page are not those in the list of dice." };
  }
  const keys = shown("#keys");
  for (const turn of proof.turns) {
    if (keys[turn.number] !== turn.key) yield { turn, text: "this page shows another key for it." };
  }
  if (keys.length > proof.turns.length) yield { text: "This page has keys for turns that the list of dice lacks." };
}

// The page carries a copy, since from a folder it may not read the file.
async function* fileFaults(copy) {
  const text = await fetchText("dice.json");
  if (text === null) {
    yield { text: "dice.json is missing." };
    return;
  }
  try {
    const file = JSON.parse(text);
    const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);
    if (!differ(file, copy)) return;
    for (const fault of listFaults(file)) yield { ...fault, text: `in dice.json, ${fault.text}` };
    if (differ(file.chains, copy.chains)) yield { text: "dice.json has other commitments than this page." };
    for (const turn of copy.turns) {
      if (differ(file.turns[turn.number], turn)) yield { turn, text: "dice.json has other dice for it than this page." };
    }
    if (file.turns.length > copy.turns.length) yield { text: "dice.json has later turns than this page." };
  } catch {
    yield { text: "dice.json is damaged." };
  }
}

async function* turnPageFaults(proof) {
  for (let first = 0; first < proof.turns.length; first += AT_ONCE) {
    byId("finding").textContent = `Checking the turn pages: ${first} of ${proof.turns.length}…`;
    const turns = proof.turns.slice(first, first + AT_ONCE);
    const pages = await Promise.all(turns.map((turn) => diceOnPage(pageOf(turn))));
    for (const [at, turn] of turns.entries()) {
      if (!pages[at]) yield { turn, text: "its page is missing, or can't be read." };
      else for (const text of pageFaults(turn, pages[at], turn === proof.turns.at(-1))) yield { turn, text };
    }
  }
}

async function checkArchive() {
  const found = { proof: { chains: [], turns: [] }, faults: [], isWhole: true };
  try {
    const proof = JSON.parse(byId("proof").textContent);
    found.faults.push(...listFaults(proof), ...ownPageFaults(proof));
    found.proof = proof;
  } catch {
    found.faults.push({ text: "The list of dice in this page is damaged." });
    return found;
  }
  try {
    if (!IN_FOLDER) for await (const fault of fileFaults(found.proof)) found.faults.push(fault);
    for await (const fault of turnPageFaults(found.proof)) found.faults.push(fault);
  } catch {
    found.isWhole = false;
  }
  return found;
}

// Mail programs break long words and mark quoted lines, so a commitment may come in pieces.
function codesIn(text) {
  const pieces = text.toLowerCase().match(/\b(?:[0-9a-f][\s>]*){63}[0-9a-f]\b/g) ?? [];
  return [...new Set(pieces.map((piece) => piece.replace(/[\s>]/g, "")))];
}

// What one commitment or key from a mail vouches for, or null if the archive doesn't have it.
function meaningOf(code, proof) {
  const keyed = proof.turns.find((turn) => turn.key === code);
  if (keyed) return `Your key is that of ${keyed.label}.`;
  const number = proof.chains.findIndex((chain) => chain.end === code);
  if (number < 0) {
    const isHidden = proof.chains.some((chain) => [chain.hidden_commitment, chain.hidden_key].includes(code));
    return isHidden ? "What your mail says of the hidden draws is in the archive too." : null;
  }
  const turns = proof.turns.filter((turn) => turn.chain === number);
  if (!turns.length) return "The commitment in your mail is in the archive, but no turn that stands was played under it.";
  if (turns.length === proof.turns.length) return "They all follow from the commitment in your mail.";
  return `The commitment in your mail covers the dice from “${turns[0].label}” to “${turns.at(-1).label}”.`;
}

function againstMail(proof) {
  const given = byId("commitment").value.trim() || location.hash.slice(1);
  const codes = codesIn(given);
  if (!codes.length) {
    const advice = given
      ? "That is not a whole commitment, which has 64 of the characters 0-9 and a-f. Your mail was not compared."
      : "Your mail was not compared. Open the dice link in a report, or paste a commitment below.";
    return { notes: [advice], faults: [] };
  }
  const notes = codes.map((code) => meaningOf(code, proof));
  if (notes.includes(null)) {
    const text = "The commitment or key from your mail is not in this archive. Is it of this game, and of a turn that stands?";
    return { notes: [], faults: [{ text }] };
  }
  const ends = proof.chains.map((chain) => chain.end);
  if (codes.some((code) => ends.includes(code)) && proof.turns.some((turn) => !codes.includes(ends[turn.chain]))) {
    notes.push("Other turns have another commitment. The moderator's log says why, and a report of that time has it.");
  }
  return { notes, faults: [] };
}

function faultItem({ turn, text }) {
  const item = document.createElement("li");
  if (turn) {
    const link = Object.assign(document.createElement("a"), { href: `${pageOf(turn)}#dice`, textContent: turn.label });
    item.append(link, ": ");
  }
  item.append(text);
  return item;
}

function tell(verdict, headline, sentences, faults = []) {
  byId("verdict").dataset.verdict = verdict;
  byId("headline").textContent = headline;
  byId("finding").textContent = sentences.join(" ");
  byId("faults").replaceChildren(...faults.slice(0, MOST_FAULTS_SHOWN).map(faultItem));
}

function showVerdict() {
  if (!findings) return;
  const { turns } = findings.proof;
  const mail = againstMail(findings.proof);
  const faults = [...mail.faults, ...findings.faults];
  if (faults.length) {
    const advice = "If a turn has just been played, reload this page. If that doesn't mend it, tell the table.";
    tell("broken", "The dice do not hold.", [`${counted(faults.length, "thing is", "things are")} wrong.`, advice], faults);
  } else if (!findings.isWhole) {
    tell("unknown", "The check could not be finished.", ["A file did not arrive. Check your connection, and reload."]);
  } else {
    const dice = turns.reduce((sum, turn) => sum + turn.rolls.length + turn.draws.length, 0);
    const seen = `${counted(turns.length, "key")}, ${counted(dice, "die", "dice")} and ${counted(turns.length, "turn page")}`;
    const unread = IN_FOLDER ? ["From a folder it can't read dice.json, so it used this page's copy."] : [];
    tell("holds", "The dice hold.", [`Your browser has checked ${seen}.`, ...mail.notes, ...unread]);
  }
}

byId("check").hidden = false;
byId("commitment").addEventListener("input", showVerdict);
addEventListener("hashchange", showVerdict);
checkArchive().then((found) => {
  findings = found;
  showVerdict();
});
