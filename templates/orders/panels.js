// The panels under the board. `act` wraps a change, so that the page is drawn again after it.

function piecesPanel(page) {
  const { selection, act } = page;
  if (selection.doubt.length) {
    return [chips(selection.doubt.map(({ label, small, take }) => button(label, act(take), { small, class: "wide" })))];
  }
  return selection.piece ? piecePanel(page) : rosterPanel(page);
}

function rosterPanel(page) {
  const { catalogue, plan, act } = page;
  const done = (piece) => plan.ordersOf(piece.name).length > 0;
  const chip = (piece) => button(
    done(piece) ? `✓ ${piece.name}` : piece.name,
    act(() => page.takeUp(piece)),
    { small: piece.badge, class: done(piece) ? "piece done" : "piece" },
  );
  const roster = [...catalogue.own.filter((piece) => !done(piece)), ...catalogue.own.filter(done)];
  return [!plan.lines.length && chips(startButtons(page)), chips(roster.map(chip))];
}

function piecePanel(page) {
  const { selection, plan, act } = page;
  const { piece } = selection;
  const actions = page.catalogue.actionsOf(piece.name);
  const strike = (action) => button(action.label, act(() => selection.give(action)), { small: oddsOf(action), class: "strike" });
  // A move onto a friend has to be asked for, since a tap on him picks him up.
  const stack = actions.find((action) => !action.menu && !action.target && action.spots.length);
  return [
    ...plan.ordersOf(piece.name).map((order) => lineRow(page, order.text, "div")),
    chips([
      button("‹ All", act(() => selection.choose(null))),
      piece.own && button("Next ›", act(() => page.takeNext())),
      stack && button("Onto a friend", act(() => selection.pick(stack)), { "aria-pressed": selection.armed === stack }),
    ]),
    chips(selection.strikes().map(strike)),
    ...menus(page, actions, piece.name),
  ];
}

function morePanel(page) {
  const { catalogue, plan, ticket, act } = page;
  const counters = [...catalogue.pieces.keys()].flatMap((name) => catalogue.actionsOf(name).filter((each) => each.needs && !each.standing));
  const general = catalogue.actionsOf("");
  return [
    ...menus(page, general.filter((action) => !action.standing), ""),
    chips([button("The computer orders the rest", act(() => plan.toggleAuto()), { "aria-pressed": plan.auto })]),
    ticket.hand.length > 0 && element("h2", {}, "Your hand"),
    ticket.hand.length > 0 && element("p", {}, `${ticket.hand.join(", ")}.`),
    counters.length > 0 && element("p", { class: "soft" }, "To play one, tap the piece that it is for, and look down its list."),
    ...menus(page, general.filter((action) => action.standing), ""),
    ticket.standing.length > 0 && element("h2", {}, "Standing orders in force"),
    ...ticket.standing.map((text) => element("p", { class: "line" }, element("code", {}, text))),
  ];
}

function menus(page, actions, name) {
  const listed = actions.filter((action) => action.menu);
  const title = (action) => (action.standing ? `Standing order: ${action.menu}` : action.menu);
  const ranked = [...listed.filter((action) => !action.standing), ...listed.filter((action) => action.standing)];
  return [...new Set(ranked.map(title))].flatMap((heading) => [
    element("h2", {}, heading),
    chips(ranked.filter((action) => title(action) === heading).map((action) => menuButton(page, action, name))),
  ]);
}

function menuButton({ selection, plan, catalogue, ticket, act }, action, name) {
  const text = filled(action.text, name);
  const given = plan.lines.some((line) => line.text === text);
  const replaced = plan.orders.some((order) => order.uses.includes(catalogue.orderFor(text).uses[0]));
  const inForce = action.standing && ticket.standing.includes(text) && !replaced;
  const change = given ? () => selection.withdraw(text) : () => selection.pick(action);
  return button(action.label, act(change), {
    class: "action",
    "aria-label": `${action.menu}: ${action.label}`,
    "aria-pressed": given || inForce || selection.armed === action,
  });
}

function lineRow({ selection, plan, act }, text, kind) {
  const aimed = kind === "li" ? plan.aimed() : [];
  const at = aimed.indexOf(text);
  const shifter = (sign, word, by) => {
    const node = button(sign, act(() => plan.shift(text, by)), { "aria-label": `${word}: ${text}` });
    node.disabled = !aimed[at + by];
    return node;
  };
  return element(kind, { class: "line" },
    element("code", {}, text),
    ...(at >= 0 && aimed.length > 1 ? [shifter("↑", "Earlier", -1), shifter("↓", "Later", 1)] : []),
    button("×", act(() => selection.withdraw(text)), { "aria-label": `Withdraw: ${text}` }));
}

function startButtons(page) {
  const { plan, ticket, act } = page;
  const label = ticket.own ? "Start from my draft" : "Start from the suggestion";
  return [
    ticket.offer.length > 0 && button(label, act(() => page.startFrom(ticket.offer))),
    plan.lines.length > 0 && button("Start from nothing", act(() => page.startFrom([]))),
  ];
}
