// Keeps the work over a reload: one record for each seat of each game, on this device only.

class Shelf {
  constructor(game, ticket) {
    this.key = `pbem orders ${ticket.address} ${game} ${ticket.seat}`;
    this.serial = ticket.serial;
    // A mail that shows a different draft is newer than the work kept here.
    this.draft = ticket.own ? ticket.offer.join("\n") : "";
  }

  // Whether the page for a later turn has been opened here.
  get overtaken() {
    return this.#read()?.serial > this.serial;
  }

  // Whether there was work to restore.
  restore(plan) {
    const kept = this.#read();
    if (kept?.serial !== this.serial || kept.draft !== this.draft) return false;
    Object.assign(plan, { lines: kept.lines, auto: kept.auto, past: kept.past });
    return true;
  }

  keep({ lines, auto, past }) {
    const record = JSON.stringify({ serial: this.serial, draft: this.draft, lines, auto, past });
    try {
      localStorage.setItem(this.key, record);
    } catch {
      // A file opened from a mail may be refused storage, but its tab still has a history.
      history.replaceState({ [this.key]: record }, "");
    }
  }

  #read() {
    try {
      return JSON.parse(history.state?.[this.key] ?? localStorage.getItem(this.key));
    } catch {
      return null;
    }
  }
}
