// The Dice page's own check, and its verdict.
"use strict";

const AT_ONCE = 4;
const MOST_FAULTS_SHOWN = 20;
// A host could rewrite the whole archive, so only the reader's own mail earns a plain verdict.
const HOLDING = {
  all: "The dice hold.",
  some: "The dice hold, but your mail covers only part of the game.",
  none: "The dice hold, by the archive's own commitment.",
};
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
    if (differ(file.chains, copy.chains)) yield { text: "dice.json has other commitments than this page." };
    const inFile = new Map(file.turns.map((turn) => [turn.number, turn]));
    const faults = [...listFaults(file)];
    for (const turn of copy.turns) {
      const own = faults.filter((fault) => fault.turn?.number === turn.number);
      if (!inFile.has(turn.number)) yield { turn, text: "it is missing from dice.json." };
      else if (!differ(inFile.get(turn.number), turn)) continue;
      else if (own.length) yield* own.map(({ text }) => ({ turn, text: `in dice.json, ${text}` }));
      else yield { turn, text: "dice.json has other dice for it than this page." };
    }
    if (file.turns.length > copy.turns.length) yield { text: "dice.json has more turns than this page." };
    else if (file.turns.some((turn, at) => at && turn.number <= file.turns[at - 1].number)) {
      yield { text: "The turns in dice.json are out of order." };
    }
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

// The number of the chain that a commitment or a key from a mail vouches for, if any.
function chainOf(code, proof) {
  const committed = proof.chains.findIndex((chain) => chain.end === code);
  return committed >= 0 ? committed : proof.turns.find((turn) => turn.key === code)?.chain;
}

const isOfHiddenDraws = (code, proof) => proof.chains.some((chain) => [chain.hidden_commitment, chain.hidden_key].includes(code));

// `covers` says how many of the turns the reader's mail vouches for: "all", "some" or "none".
function againstMail(proof) {
  const given = byId("commitment").value.trim() || location.hash.slice(1);
  const codes = codesIn(given);
  const strangers = codes.filter((code) => chainOf(code, proof) === undefined && !isOfHiddenDraws(code, proof));
  const faults = strangers.map((code) => ({
    text: `Your commitment or key ${code.slice(0, 8)}… is not in this archive. Is it of this game, and of a turn that stands?`,
  }));
  const chains = codes.map((code) => chainOf(code, proof)).filter((chain) => chain !== undefined);
  if (!chains.length) return { covers: "none", note: `Your mail was not compared. ${whatToGive(given, codes)}`, faults };
  const others = proof.turns.filter((turn) => !chains.includes(turn.chain));
  if (others.length) {
    const note =
      `Your mail does not vouch for ${counted(others.length, "turn")}, from “${others[0].label}”: another commitment does. ` +
      "Paste that too, from a report of that time. The moderator's log should say why it changed.";
    return { covers: "some", note, faults };
  }
  const kind = proof.chains.some((chain) => codes.includes(chain.end)) ? "commitment" : "key";
  return { covers: "all", note: `They all follow from the ${kind} in your mail.`, faults };
}

function whatToGive(given, codes) {
  if (codes.length) return "That is only for the hidden draws. Paste the “Commitment to the dice” too.";
  if (given) return "That is not a whole commitment, which has 64 of the characters 0-9 and a-f.";
  return "Open the dice link in a report, or paste a commitment below.";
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
  byId("verdict").dataset.mail = mail.covers;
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
    tell("holds", HOLDING[mail.covers], [`Your browser has checked ${seen}.`, mail.note, ...unread]);
  }
}

byId("check").hidden = false;
byId("commitment").addEventListener("input", showVerdict);
addEventListener("hashchange", showVerdict);
checkArchive().then((found) => {
  findings = found;
  showVerdict();
});
