// The orders so far. They are only lines, each marked if it was borrowed from the mail rather than tapped.

const MOST_UNDONE = 100;

class Plan {
  lines = [];
  auto = false;
  past = [];

  constructor(catalogue) {
    this.catalogue = catalogue;
  }

  get orders() {
    return this.lines.map((line) => ({ ...this.catalogue.orderFor(line.text), borrowed: line.borrowed }));
  }

  ordersOf(name) {
    return this.orders.filter((order) => order.piece === name && !order.action.standing);
  }

  // By an order of its own, or by being taken along.
  isBusy(name) {
    return this.ordersOf(name).length > 0 || this.orders.some((order) => order.action.target === name);
  }

  // The pieces that will do nothing, unless the computer orders them.
  idle() {
    const { rest, own } = this.catalogue;
    if (!rest || this.lines.some((line) => line.text.startsWith(`${rest} `))) return [];
    return own.filter((piece) => piece.solid && piece.spot && !this.isBusy(piece.name));
  }

  // Where each piece on the board will stand, as far as can be told.
  ends() {
    const ends = new Map(this.catalogue.own.map((piece) => [piece.name, piece.spot]));
    for (const order of this.orders.filter((each) => each.spot)) {
      ends.set(order.piece, order.spot);
      if (ends.has(order.action.target)) ends.set(order.action.target, order.spot);
    }
    return ends;
  }

  endsOfOthers(name) {
    const others = [...this.ends()].filter(([other]) => other !== name && this.catalogue.pieces.get(other).solid);
    return new Set(others.map(([, spot]) => spot));
  }

  // The spots where other pieces may be left standing.
  takenFrom(name) {
    const taken = this.endsOfOthers(name);
    for (const { piece, action, exact, spot } of this.orders) {
      // One who fetches another, for no particular spot, may get no further than that.
      if (action.menu && action.target && !spot) taken.add(this.catalogue.pieces.get(action.target).spot);
      // One who travels with this piece goes back when it gets another order.
      const company = action.menu && [piece, action.target].includes(name) ? [piece, action.target] : [];
      const unsure = action.loose || !exact ? [piece] : company;
      for (const other of unsure.map((each) => this.catalogue.pieces.get(each))) {
        if (other?.own && other.name !== name) taken.add(other.spot);
      }
    }
    return taken;
  }

  // The lines that give an action, with the move that it needs; or null if it has nowhere to be done from.
  linesFor(action, name, spot = "") {
    const text = filled(action.text, name, spot);
    if (!action.posts.length) return [text];
    const taken = this.takenFrom(name);
    const free = action.posts.filter((post) => !taken.has(post));
    if (free.includes(this.#sureEnd(name))) return [text];
    for (const post of free) {
      const move = this.catalogue
        .actionsOf(name)
        .find((each) => !each.menu && !each.loose && each.spots.includes(post));
      if (move) return [filled(move.text, name, post), text];
    }
    return null;
  }

  #sureEnd(name) {
    const moves = this.ordersOf(name).filter((order) => !order.borrowed && this.#isMove(order));
    if (!moves.length) return this.catalogue.pieces.get(name).spot;
    return moves[0].exact && !moves[0].action.loose ? moves[0].spot : "";
  }

  // It uses up what the piece's plain move does.
  #isMove(order) {
    const move = this.catalogue.actionsOf(order.piece).find((action) => action.spots.length);
    return Boolean(move) && order.action.uses.includes(move.uses[0]);
  }

  // Each of these changes is one step for `undo`. This one gives the lines that had to make way.
  add(texts) {
    const before = this.lines.map((line) => line.text);
    this.#remember();
    for (const text of texts) this.#insert(this.catalogue.orderFor(text));
    this.#dropSpoilt(texts);
    const lost = before.filter((text) => !this.lines.some((line) => line.text === text));
    if (texts.some((text) => !this.catalogue.orderFor(text).action.standing)) this.#hedge();
    return lost;
  }

  remove(text) {
    this.#remember();
    this.#drop((order) => order.text === text);
    const spoilt = this.#dropSpoilt([]);
    this.#hedge();
    return spoilt;
  }

  // Swaps an order with the one before or after it among those that have a target.
  shift(text, by) {
    const aimed = this.aimed();
    const texts = this.lines.map((line) => line.text);
    const [one, other] = [text, aimed[aimed.indexOf(text) + by]].map((each) => texts.indexOf(each));
    this.#remember();
    [this.lines[one], this.lines[other]] = [this.lines[other], this.lines[one]];
    this.#hedge();
  }

  aimed() {
    return this.orders.filter((order) => order.action.hedge).map((order) => order.text);
  }

  startFrom(texts) {
    this.#remember();
    this.lines = texts.map((text) => ({ text, borrowed: true }));
    this.auto = false;
  }

  toggleAuto() {
    this.#remember();
    this.auto = !this.auto;
  }

  undo() {
    Object.assign(this, this.past.pop());
  }

  #remember() {
    this.past = [...this.past.slice(-MOST_UNDONE), { lines: [...this.lines], auto: this.auto }];
  }

  #drop(unwanted) {
    const orders = this.orders;
    this.lines = this.lines.filter((_, at) => !unwanted(orders[at]));
  }

  #insert(added) {
    const directs = (order) => order.piece && (order.action.hedge || this.#isMove(order));
    // The borrowed lines for one piece lean on each other, so they go together.
    if (directs(added)) this.#drop((order) => order.borrowed && order.piece === added.piece && directs(order));
    this.#drop((order) => order.text === added.text);
    for (const use of added.uses) {
      const users = this.orders.filter((order) => order.uses.includes(use)).map((order) => order.text);
      const surplus = users.slice((this.catalogue.limits[use] ?? 1) - 1);
      this.#drop((order) => surplus.includes(order.text));
    }
    this.lines.push({ text: added.text, borrowed: false });
  }

  // A tapped order goes if its piece is no longer where it must be, or no longer alone there.
  #dropSpoilt(spared) {
    const spoilt = this.orders.find(
      (order) => !order.borrowed && !spared.includes(order.text) && this.#isSpoilt(order),
    );
    if (!spoilt) return [];
    this.#drop((order) => order.text === spoilt.text);
    return [spoilt.text, ...this.#dropSpoilt(spared)];
  }

  #isSpoilt({ exact, action, piece, text }) {
    if (!exact || !action.alone) return false;
    const end = this.#sureEnd(piece);
    const alike = this.catalogue.actionsOf(piece).filter((each) => filled(each.text, piece) === text);
    const misplaced = action.posts.length > 0 && !alike.some((each) => each.posts.includes(end));
    return misplaced || this.takenFrom(piece).has(end);
  }

  #hedge() {
    this.lines = this.lines.map((line) => {
      const { hedge } = this.catalogue.orderFor(line.text).action;
      if (!line.borrowed || line.text.includes(hedge)) return line;
      const order = this.catalogue.unmarked(line.text);
      return { ...line, text: order + hedge + line.text.slice(order.length) };
    });
  }
}
