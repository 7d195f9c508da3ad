// What must hold of a game's list of dice, and of the dice on a turn's page. It follows proof.py and shown.py.
// A fault is { turn, text }. It has no turn if it is about the whole game.
"use strict";

const CHAIN_LENGTH = 1024;
// Of the wrong dice of one turn.
const MOST_NAMED = 3;
const hashOfKey = (key) => toHex(sha256(fromHex(key)));
const hashOfText = (text) => toHex(sha256(utf8(text)));

function faceOf(key, label, count, sides) {
  if (!Number.isInteger(sides) || sides < 1 || sides > 2 ** 32) return NaN;
  const fair = 2 ** 32 - (2 ** 32 % sides);
  for (let attempt = 0; ; attempt++) {
    const digest = hmacSha256(fromHex(key), utf8(`${label}#${count}#${attempt}`));
    const number = new DataView(digest.buffer).getUint32(0);
    if (number < fair) return (number % sides) + 1;
  }
}

// `known` maps the chain's keys that were found good to their distance from its end, which saves hashing them again.
function distanceToEnd(key, known) {
  let link = key;
  for (let hashes = 1; hashes <= CHAIN_LENGTH; hashes++) {
    link = hashOfKey(link);
    if (known.has(link)) {
      known.set(key, known.get(link) + hashes);
      return known.get(key);
    }
  }
  return NaN;
}

function* listFaults(proof) {
  for (const chain of proof.chains) {
    if (chain.hidden_key && hashOfKey(chain.hidden_key) !== chain.hidden_commitment) {
      yield { text: "The key of the hidden draws is not the one that was committed to." };
    }
  }
  const displaced = proof.turns.find((turn, at) => turn.number !== at);
  if (displaced) yield { turn: displaced, text: "the turns before it are missing, repeated or out of order." };
  const known = proof.chains.map((chain) => new Map([[chain.end, 0]]));
  for (const turn of proof.turns) {
    for (const text of turnFaults(turn, proof.chains[turn.chain], known[turn.chain])) yield { turn, text };
  }
}

function* turnFaults(turn, chain, known) {
  if (!chain) {
    yield "its chain of keys was never published.";
    return;
  }
  if (distanceToEnd(turn.key, known) !== turn.number - chain.first_turn + 1) {
    yield "its key is not the one that was committed to.";
  }
  yield* diceFaults(turn.rolls, turn.key, "");
  if (chain.hidden_key) yield* diceFaults(turn.draws, chain.hidden_key, `${turn.number}/`);
  else if (turn.draws.length) yield "its hidden draws are shown without their key.";
  const lines = [...turn.rolls, ...turn.draws].map(([label, count, sides]) => `${label}#${count}#${sides}`);
  if (hashOfText([turn.key, ...lines].join("\n")) !== turn.tally) yield "dice were removed from its list, or added to it.";
}

function* diceFaults(dice, key, prefix) {
  const counts = new Map();
  for (const [label, count, sides, face] of dice) {
    if (count !== (counts.get(label) ?? 0)) yield `a roll for ${label} was skipped or used twice.`;
    counts.set(label, count + 1);
    const due = faceOf(key, prefix + label, count, sides);
    if (due !== face) yield `the d${sides} for ${label} is listed as ${face}, but the key gives ${due}.`;
  }
}

// `shown` is what shown-dice.js read from the turn's page.
function* pageFaults(turn, shown, isLast) {
  if (shown.key !== turn.key) yield "its page shows another key.";
  for (const kind of ["rolls", "draws"]) {
    const inWords = ([label, count, sides, face]) => [dieName(label, count), `${face} on a d${sides}`];
    const listed = new Map(turn[kind].map(inWords));
    const onPage = new Map(shown[kind]);
    const wrong = [...new Set([...listed.keys(), ...onPage.keys()])].filter((die) => onPage.get(die) !== listed.get(die));
    for (const die of wrong.slice(0, MOST_NAMED)) {
      const [seen, due] = [onPage, listed].map((faces) => faces.get(die) ?? "nothing");
      yield `for ${die} its page shows ${seen}, but the list has ${due}.`;
    }
    if (wrong.length > MOST_NAMED) yield `in all, ${wrong.length} dice differ between its page and the list.`;
  }
  if (hashOfText(shown.log) !== turn.log) {
    yield "the log on its page, or the story above it, is not the one that was published with its dice.";
  }
  if (isLast && shown.hasNext) yield "the pages go on after it, but the list of dice ends there.";
}
