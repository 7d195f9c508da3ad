// The page in use: it joins the board, the panels and the mail, and draws them all again after each change.

class OrderPage {
  // The reasons given for not sending. Another tap on Send overrides each.
  #warned = new Set();

  constructor(position, ticket, shelf) {
    const seat = position.seats[ticket.seat];
    Object.assign(this, { position, ticket, shelf });
    this.catalogue = new Catalogue(seat.choices, ticket.hand, position.mark);
    this.plan = new Plan(this.catalogue);
    this.selection = new Selection(this.catalogue, this.plan);
    if (!shelf.restore(this.plan) && ticket.own) this.plan.startFrom(ticket.offer);
    byId("whose").textContent = position.label.includes(seat.title)
      ? position.game
      : `${seat.title} · ${position.game}`;
    this.#showTab("pieces");
    this.board = new Board(
      byId("board"),
      { stamps: seat.stamps, outline: seat.choices.outline },
      this.catalogue.spots,
      {
        onTap: this.act((spot) => this.#tap(spot)),
        onCursor: (spot) => this.#describe(spot),
      },
    );
    this.#listen();
    this.#draw();
    this.#showFront();
  }

  act =
    (change) =>
    (...given) => {
      const { piece, armed, doubt } = this.selection;
      change(...given);
      this.#draw();
      const now = this.selection;
      if (now.piece !== piece && now.piece) byId("pieces").querySelector(".strip")?.scrollTo(0, 0);
      if (now.piece !== piece || now.armed !== armed || now.doubt.length !== doubt.length) byId("pieces").scrollTop = 0;
    };

  takeUp(piece) {
    this.selection.choose(piece);
    this.#showPiece();
  }

  takeNext() {
    this.selection.next();
    this.#showPiece();
  }

  offer(held) {
    this.#showTab("pieces");
    this.selection.offer(held);
  }

  startFrom(lines) {
    this.plan.startFrom(lines);
    this.selection.choose(null);
    if (lines.length)
      this.selection.said = { words: "Change what you like, then Send. All the lines are under Orders." };
  }

  #tap(spot) {
    this.#showTab("pieces");
    this.selection.tap(spot);
  }

  #showPiece() {
    const { piece } = this.selection;
    const spot = piece && this.plan.ends().get(piece.name);
    const targets = this.selection.strikes().map((action) => this.catalogue.pieces.get(action.target).spot);
    if (spot) this.board.showFrom(spot, targets);
    else this.board.show([...this.selection.openSpots().keys()].slice(0, 12));
  }

  // His pieces that can strike; or else all of them; or else the first places for them.
  #showFront() {
    const { own, spots } = this.catalogue;
    const actionsOf = (piece) => this.catalogue.actionsOf(piece.name);
    const placed = own.filter((piece) => piece.spot && piece.solid);
    const engaged = placed.filter((piece) => actionsOf(piece).some((action) => action.posts.includes(piece.spot)));
    const places = own
      .flatMap(actionsOf)
      .find((action) => action.spots.length)
      ?.spots.slice(0, 12) ?? [...spots.keys()];
    this.board.show(placed.length ? (engaged.length ? engaged : placed).map((piece) => piece.spot) : places);
  }

  #describe(spot) {
    const there = this.selection.piecesAt(spot).map((piece) => piece.details);
    const open = this.selection.openSpots().has(spot) ? ["in reach"] : [];
    byId("said").textContent = [spot, ...there, ...open].join(" · ");
  }

  #showTab(name) {
    byId("table").dataset.tab = name;
    for (const tab of document.querySelectorAll("nav [data-tab]"))
      tab.setAttribute("aria-pressed", tab.dataset.tab === name);
  }

  #listen() {
    const on = (id, kind, change) => byId(id).addEventListener(kind, change);
    for (const tab of document.querySelectorAll("nav [data-tab]")) {
      tab.addEventListener(
        "click",
        this.act(() => {
          this.#showTab(tab.dataset.tab);
          this.selection.choose(null);
        }),
      );
    }
    on("zoom-in", "click", () => this.board.zoom(ZOOM_STEP));
    on("zoom-out", "click", () => this.board.zoom(1 / ZOOM_STEP));
    on(
      "undo",
      "click",
      this.act(() => this.#undo()),
    );
    on(
      "send",
      "click",
      this.act((event) => this.#send(event)),
    );
    on("copy", "click", () => this.#copy());
    on(
      "write",
      "change",
      this.act(({ target }) => {
        if (oneLine(target.value)) this.selection.write(oneLine(target.value));
        target.value = "";
      }),
    );
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  #onKey(event) {
    const keys = {
      Escape: () => this.selection.choose(null),
      n: () => {
        this.#showTab("pieces");
        this.takeNext();
        byId("board").focus();
      },
      u: () => this.#undo(),
      "+": () => this.board.zoom(ZOOM_STEP),
      "-": () => this.board.zoom(1 / ZOOM_STEP),
    };
    const elsewhere = event.target.matches("input, textarea") || event.ctrlKey || event.metaKey || event.altKey;
    if (event.key in keys && !elsewhere) this.act(keys[event.key])();
  }

  #undo() {
    this.plan.undo();
    this.selection.choose(null);
  }

  #send(event) {
    const warning = this.#reasonsToWait().find((reason) => !this.#warned.has(reason) || !this.ticket.code);
    if (warning) {
      event.preventDefault();
      this.#showTab("orders");
      this.#warned.add(warning);
      this.selection.said = { words: warning };
      byId(warning.includes("Copy") ? "copy" : "idle").scrollIntoView({ block: "nearest" });
    } else {
      this.selection.said = { words: "Now send the mail as it stands. If none has opened, use Copy, under Orders." };
    }
  }

  #reasonsToWait() {
    if (!this.ticket.code) return ["Without the link from your mail, use Copy, and paste into a reply to your report."];
    return [this.#wantOfOrders(), this.#riskOfCutting()].filter(Boolean);
  }

  #wantOfOrders() {
    const { plan } = this;
    const none = plan.orders.every((order) => order.action.standing);
    const words = none ? "You have given no orders for this turn." : idleWords(plan);
    return words && !plan.auto ? `${words} Tap Send again if you mean that.` : "";
  }

  #riskOfCutting() {
    if (byId("send").href.length <= LONGEST_LINK) return "";
    const lastWord = mailBody(this.plan).split("\n").at(-1);
    return `Some programs cut so long a mail short. Use Copy, or tap Send again and see that it ends "${lastWord}".`;
  }

  async #copy() {
    const copied = await copyFrom(byId("body"));
    const advice = copied ? "Copied. Paste it into a reply to your report." : "Select the text below, and copy it.";
    const words = `${advice} ${this.plan.auto ? "" : idleWords(this.plan)}`.trim();
    this.act(() => (this.selection.said = { words }))();
  }

  #draw() {
    const { plan, ticket, position, selection } = this;
    drawMarks(this.board, selection);
    byId("said").replaceChildren(
      ...(selection.said.lines ?? []).map((line) => element("code", {}, line)),
      this.#advice(),
    );
    refill(byId("pieces"), piecesPanel(this));
    refill(byId("more"), morePanel(this));
    refill(
      byId("lines"),
      plan.lines.map((line) => lineRow(this, line.text, "li")),
    );
    refill(byId("idle"), idlePanel(this));
    byId("legend").textContent = plan.lines.some((line) => this.catalogue.isShare(line.text))
      ? `${position.mark.trim()} marks a line that came from your order to a group. An order by name overrules it.`
      : "";
    refill(byId("starts"), startButtons(this));
    byId("count").textContent = plan.lines.length || "";
    byId("undo").disabled = !plan.past.length;
    byId("body").value = mailBody(plan);
    byId("send").href = mailLink(ticket, position, mailBody(plan));
    byId("check").href = mailLink(ticket, position, mailBody(plan, "check"));
    byId("check").hidden = !ticket.code;
    this.shelf.keep(plan);
  }

  #advice() {
    const { piece, armed, doubt, said } = this.selection;
    if (doubt.length) return "Which do you mean?";
    if (armed) return `${piece.name}: now tap where.`;
    if (said.lines && piece && !piece.spot) return `Next: ${piece.details}`;
    if (said.words || said.lines) return said.words;
    if (piece?.own && !this.selection.openSpots().size) return `${piece.details}. Nowhere to go.`;
    if (piece) return piece.details + (piece.reach.length ? ". Purple is its reach, and red its zones." : "");
    const tab = byId("table").dataset.tab;
    if (tab === "more") return "Orders for your whole side.";
    return tab === "orders" ? "Your orders, as you could have typed them." : this.catalogue.prompt;
  }
}
