// The panels under the board. `act` wraps a change, so that the page is drawn again after it.

function piecesPanel(page) {
  const { selection, act } = page;
  if (selection.doubt.length) {
    return [
      chips(selection.doubt.map(({ label, small, take }) => button(label, act(take), { small, class: "doubt wide" }))),
    ];
  }
  return selection.piece ? piecePanel(page) : rosterPanel(page);
}

function rosterPanel(page) {
  const { catalogue, plan, act } = page;
  const done = (piece) => plan.isBusy(piece.name);
  const chip = (piece) =>
    button(
      done(piece) ? `✓ ${piece.name}` : piece.name,
      act(() => page.takeUp(piece)),
      { small: piece.badge, class: done(piece) ? "piece done" : "piece" },
    );
  const roster = [...catalogue.own.filter((piece) => !done(piece)), ...catalogue.own.filter(done)];
  return [!plan.lines.length && chips(startButtons(page)), chips(roster.map(chip))];
}

const MOST_NAMED = 4;
const STANDING = "Standing orders";
const menuOf = (action) => (action.standing ? STANDING : action.menu);

// A row of his menus, and under it the one that is open; at first, his targets.
function piecePanel(page) {
  const { selection, plan, act } = page;
  const { piece, menu } = selection;
  const listed = page.catalogue.actionsOf(piece.name).filter((action) => action.menu);
  const opener = (name) =>
    button(
      name,
      act(() => (selection.menu = name === menu ? "" : name)),
      { class: "menu", "aria-pressed": name === menu },
    );
  const strike = (action) =>
    button(
      action.label,
      act(() => selection.give(action)),
      { small: action.note, class: "strike wide" },
    );
  const opened = listed.filter((action) => menuOf(action) === menu);
  return [
    element(
      "div",
      { class: "chips strip" },
      button(
        "‹",
        act(() => selection.choose(null)),
        { "aria-label": "All pieces" },
      ),
      piece.own &&
        button(
          "Next",
          act(() => page.takeNext()),
        ),
      ...[...new Set(listed.map(menuOf))].map(opener),
      stackButton(page),
    ),
    ...(menu === STANDING
      ? menus(page, opened, piece.name)
      : [chips(opened.map((action) => menuButton(page, action, piece.name)))]),
    ...plan.ordersOf(piece.name).map((order) => lineRow(page, order.text, "div")),
    !menu && chips(selection.strikes().map(strike)),
  ];
}

function stackButton({ selection, catalogue, plan, act }) {
  const { name } = selection.piece;
  const friends = plan.endsOfOthers(name);
  const move = catalogue
    .actionsOf(name)
    .find((action) => !action.menu && action.spots.some((spot) => friends.has(spot)));
  return (
    move &&
    button(
      "Onto a friend",
      act(() => selection.pick(move)),
      { class: "stack", "aria-pressed": selection.armed === move },
    )
  );
}

// How many have no orders, or "" if all have some.
function idleWords(plan) {
  const idle = plan.idle();
  if (!idle.length) return "";
  const count = `${idle.length} of your pieces ${idle.length > 1 ? "have" : "has"} no orders.`;
  const hurt = idle.filter((piece) => piece.plight).map((piece) => `${piece.name} (${piece.plight})`);
  const named = hurt.length > MOST_NAMED ? [...hurt.slice(0, MOST_NAMED), "and others who are hurt"] : hurt;
  return hurt.length ? `${count} That includes ${named.join(", ")}.` : count;
}

function idlePanel({ plan, selection, act }) {
  const count = plan.idle().length;
  const toggle = () => {
    plan.toggleAuto();
    selection.said = { words: plan.auto ? "The computer will order them. Tap Send." : idleWords(plan) };
  };
  const label = `Leave ${count} without orders to the computer`;
  return count ? [chips([button(label, act(toggle), { class: "wide", "aria-pressed": plan.auto })])] : [];
}

function morePanel(page) {
  const { catalogue, plan, ticket, act } = page;
  const general = catalogue.actionsOf("");
  const playable = [...new Set(ticket.hand)].filter((held) => catalogue.playsOf(held).length);
  return [
    ...menus(
      page,
      general.filter((action) => !action.standing),
      "",
    ),
    chips([
      button(
        "The computer orders the rest",
        act(() => plan.toggleAuto()),
        { "aria-pressed": plan.auto },
      ),
    ]),
    ticket.hand.length > 0 && element("h2", {}, `You hold ${ticket.hand.join(", ")}`),
    chips(
      playable.map((held) =>
        button(
          `Play ${held}`,
          act(() => page.offer(held)),
        ),
      ),
    ),
    ...menus(
      page,
      general.filter((action) => action.standing),
      "",
      "Standing order: ",
    ),
    ticket.standing.length > 0 && element("h2", {}, "Standing orders in force"),
    ...ticket.standing.map((text) => element("p", { class: "line" }, element("code", {}, text))),
  ];
}

function menus(page, actions, name, prefix = "") {
  return [...new Set(actions.map((action) => action.menu))].flatMap((menu) => [
    element("h2", {}, prefix + menu),
    chips(actions.filter((action) => action.menu === menu).map((action) => menuButton(page, action, name))),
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
    const node = button(
      sign,
      act(() => plan.shift(text, by)),
      { "aria-label": `${word}: ${text}` },
    );
    node.disabled = !aimed[at + by];
    return node;
  };
  return element(
    kind,
    { class: "line" },
    element("code", {}, text),
    ...(at >= 0 && aimed.length > 1 ? [shifter("↑", "Earlier", -1), shifter("↓", "Later", 1)] : []),
    button(
      "×",
      act(() => selection.withdraw(text)),
      { "aria-label": `Withdraw: ${text}` },
    ),
  );
}

function startButtons(page) {
  const { plan, ticket, act } = page;
  const label = ticket.own ? "Start from my draft" : "Start from the suggestion";
  return [
    ticket.offer.length > 0 &&
      button(
        label,
        act(() => page.startFrom(ticket.offer)),
      ),
    plan.lines.length > 0 &&
      button(
        "Start from nothing",
        act(() => page.startFrom([])),
      ),
  ];
}
