// The seat's choices, indexed. It also tells which action a line stands for, so that any line can be drawn.

const NO_PIECE = { name: "", spot: "", details: "", badge: "", own: false, solid: true, reach: [], zones: [] };
const NO_ACTION = { pieces: [], spots: [], posts: [], uses: [], target: "", badge: "", note: "", menu: "", hedge: "" };

const filled = (text, piece, spot = "") => text.replaceAll("{piece}", () => piece).replaceAll("{spot}", () => spot);

class Catalogue {
  #actions = new Map();
  #orders = new Map();

  constructor(choices, hand, groupMark = "") {
    this.groupMark = groupMark;
    this.rest = choices.rest ?? "";
    this.prompt = choices.prompt;
    this.limits = choices.limits ?? {};
    this.spots = new Map(choices.spots.map(([name, x, y]) => [name, { name, x, y }]));
    this.pieces = new Map(choices.pieces.map((piece) => [piece.name, { ...NO_PIECE, ...piece }]));
    this.own = [...this.pieces.values()].filter((piece) => piece.own);
    for (const listed of choices.actions) {
      if (listed.needs && !hand.includes(listed.needs)) continue;
      const action = { ...NO_ACTION, ...listed };
      for (const name of action.pieces.length ? action.pieces : [""]) {
        if (!this.#actions.has(name)) this.#actions.set(name, []);
        this.#actions.get(name).push(action);
      }
    }
  }

  // With no name, those for the whole side.
  actionsOf(name) {
    return this.#actions.get(name) ?? [];
  }

  // Each piece that something in the hand can be spent on, with the action that does it.
  playsOf(held) {
    const plays = (piece) =>
      this.actionsOf(piece.name).filter((action) => action.needs === held && action.label === held);
    return [...this.pieces.values()].flatMap((piece) => plays(piece).map((action) => [piece, action]));
  }

  // The piece, spot, target and action of a line, as far as they can be told. `exact` says that it could be tapped.
  orderFor(text) {
    if (!this.#orders.has(text)) this.#orders.set(text, this.#recognise(text));
    return this.#orders.get(text);
  }

  // It is one piece's share of an order to a group.
  isShare(text) {
    return this.groupMark !== "" && text.endsWith(this.groupMark);
  }

  unmarked(text) {
    return this.isShare(text) ? text.slice(0, -this.groupMark.length) : text;
  }

  #recognise(text) {
    const names = this.#namesIn(text);
    const words = this.unmarked(text).split(" ");
    const spot = words.findLast((word, at) => this.spots.has(word) && !words.slice(0, at).includes("via")) ?? "";
    const order = (piece, action, exact) => ({
      text,
      piece,
      action,
      exact,
      spot: action.spots.length ? spot : "",
      target: action.target || (names.find((name) => name !== piece) ?? ""),
      uses: action.uses.map((use) => filled(use, piece)),
    });
    for (const name of [...names, ""]) {
      const fits = (action) =>
        filled(action.text, name, spot) === text && (!action.spots.length || action.spots.includes(spot));
      const action = this.actionsOf(name).find(fits);
      if (action) return order(name, action, true);
    }
    const piece = names[0] ?? "";
    return order(piece, this.#nearest(piece, words) ?? NO_ACTION, false);
  }

  // The action whose words the line follows for longest, at least as far as the piece's name.
  #nearest(piece, words) {
    let best = null;
    let bestScore = 0;
    for (const action of piece ? this.actionsOf(piece) : []) {
      const pattern = filled(action.text.replace(action.hedge, ""), piece).split(" ");
      // A line that spends something may first say when.
      const start = action.needs && !action.standing ? Math.max(0, words.indexOf(pattern[0])) : 0;
      const differs = pattern.findIndex((word, at) => word !== words[start + at]);
      const shared = differs < 0 ? pattern : pattern.slice(0, differs);
      const score = 2 * shared.length + (differs < 0 ? 1 : 0);
      if (shared.join(" ").includes(piece) && score > bestScore) [best, bestScore] = [action, score];
    }
    return best;
  }

  // In their order in the line. One name may be the start of another.
  #namesIn(text) {
    const found = [];
    let rest = ` ${text} `;
    for (const name of [...this.pieces.keys()].sort((one, other) => other.length - one.length)) {
      const at = rest.indexOf(` ${name} `);
      if (at < 0) continue;
      found.push([at, name]);
      rest = rest.replaceAll(` ${name} `, " ".repeat(name.length + 2));
    }
    return found.sort((one, other) => one[0] - other[0]).map(([, name]) => name);
  }
}
