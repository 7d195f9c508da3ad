// The piece in hand, and what a tap means because of it.

class Selection {
  piece = null;
  // An action from the piece's menus that waits for its spot.
  armed = null;
  // The menu of the piece's that is open.
  menu = "";
  // What a tap could have meant, when it could have meant several things: [{ label, small, take }].
  doubt = [];
  // What has just happened: lines given, and words about them.
  said = {};

  constructor(catalogue, plan) {
    this.catalogue = catalogue;
    this.plan = plan;
  }

  choose(piece) {
    Object.assign(this, { piece, armed: null, menu: "", doubt: [], said: {} });
  }

  // The next piece that has no order, after the one in hand.
  next() {
    const own = this.catalogue.own;
    const after = own.indexOf(this.piece) + 1;
    const waiting = [...own.slice(after), ...own.slice(0, after)].find(
      (piece) => piece.solid && !this.plan.isBusy(piece.name),
    );
    this.choose(waiting ?? null);
  }

  get #onBoard() {
    if (this.armed) return [this.armed];
    return this.piece ? this.catalogue.actionsOf(this.piece.name).filter((action) => !action.menu) : [];
  }

  // Each spot that the piece can be sent to, with the actions that send it there.
  // A tap on a friend picks him up, so his spot is open only to an action that was asked for.
  openSpots() {
    const open = new Map();
    const taken = this.plan.takenFrom(this.piece?.name);
    const friends = this.armed ? new Set() : this.plan.endsOfOthers(this.piece?.name);
    for (const action of this.#onBoard) {
      for (const spot of action.spots) {
        if (friends.has(spot) || (action.alone && taken.has(spot))) continue;
        open.set(spot, [...(open.get(spot) ?? []), action]);
      }
    }
    return open;
  }

  // What it can do to other pieces, each once.
  strikes() {
    const found = new Map();
    for (const action of this.#onBoard.filter((each) => each.target && !each.spots.length)) {
      const lines = this.plan.linesFor(action, this.piece.name);
      const fewest = found.get(action.label)?.steps ?? Infinity;
      if (lines && lines.length < fewest) found.set(action.label, { action, steps: lines.length });
    }
    return [...found.values()].map(({ action }) => action);
  }

  // Those that stand there now, and those that are to.
  piecesAt(spot) {
    const ends = this.plan.ends();
    return [...this.catalogue.pieces.values()].filter(
      (piece) => spot && [piece.spot, ends.get(piece.name)].includes(spot),
    );
  }

  tap(spot) {
    if (this.armed && !this.openSpots().has(spot)) {
      this.armed = null;
      this.said = { words: `${this.piece.name} can't get there that way.` };
      return;
    }
    const meanings = this.#meanings(spot);
    if (meanings.length === 1) meanings[0].take();
    else if (meanings.length) this.doubt = meanings;
    else this.choose(null);
  }

  #meanings(spot) {
    const here = this.piecesAt(spot);
    const giving = (action, end) => ({ label: action.label, small: action.note, take: () => this.give(action, end) });
    const strikes = this.strikes().filter((action) => here.some((piece) => piece.name === action.target));
    if (strikes.length) return strikes.map((action) => giving(action));
    const moves = this.openSpots().get(spot) ?? [];
    const going = (moves[0]?.target ? moves : moves.slice(0, 1)).map((action) => giving(action, spot));
    const errands = this.#errandsTo(here);
    // To pick up what is not his only describes it, which is no rival to an order.
    const toHand = errands.length ? here.filter((piece) => piece.own) : here;
    return [...(going.length ? going : this.#pickingUp(spot, toHand)), ...errands];
  }

  #pickingUp(spot, here) {
    const ends = this.plan.ends();
    const staying = here.filter((piece) => piece.own && ends.get(piece.name) === spot);
    const others = (staying.length ? staying : here).filter((piece) => piece !== this.piece);
    return others.map((piece) => ({ label: piece.name, small: piece.details, take: () => this.choose(piece) }));
  }

  #errandsTo(here) {
    const actions = this.piece && !this.armed ? this.catalogue.actionsOf(this.piece.name) : [];
    return actions
      .filter((action) => action.menu && here.some((piece) => piece.name === action.target))
      .map((action) => ({
        label: `${action.menu} ${action.label}`,
        small: action.note,
        take: () => this.pick(action),
      }));
  }

  // Asks which piece something in the hand is to be spent on.
  offer(held) {
    this.choose(null);
    this.doubt = this.catalogue.playsOf(held).map(([piece, action]) => ({
      label: `${held}: ${piece.name}`,
      small: piece.details,
      take: () => {
        this.choose(piece);
        this.give(action);
      },
    }));
  }

  // An action that needs a spot waits for one.
  pick(action) {
    if (action.spots.length) Object.assign(this, { armed: this.armed === action ? null : action, doubt: [], said: {} });
    else this.give(action);
  }

  give(action, spot = "") {
    const piece = action.pieces.length ? this.piece : null;
    const lines = this.plan.linesFor(action, piece?.name ?? "", spot);
    const lost = this.plan.add(lines);
    this.#carryOn(piece, action);
    this.said = { lines, words: [action.note, withdrawn(lost)].filter(Boolean).join(". ") };
  }

  // He stays in hand after a move that brings a foe within his reach, and the next man follows one just placed.
  #carryOn(piece, action) {
    this.choose(piece);
    if (!piece || action.standing || action.needs) return;
    const needsNoMove = (strike) => strike.posts.length > 0 && this.plan.linesFor(strike, piece.name).length === 1;
    if (action.spots.length && this.strikes().some(needsNoMove)) return;
    if (!piece.spot) this.next();
    if (piece.spot || this.piece?.spot) this.choose(null);
  }

  write(text) {
    const lost = this.plan.add([text]);
    this.said = { lines: [text], words: withdrawn(lost) };
  }

  withdraw(text) {
    this.said = { words: withdrawn([text, ...this.plan.remove(text)]) };
  }
}

const withdrawn = (texts) => (texts.length ? `Withdrawn: ${texts.join("; ")}` : "");
