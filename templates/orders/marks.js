// What is drawn over the board: the orders so far, and what the chosen piece can do.

function drawMarks(board, selection) {
  const { catalogue, plan, piece } = selection;
  const ends = plan.ends();
  const moved = catalogue.own.filter(({ name, spot }) => ends.get(name) !== spot);
  const stays = new Set(catalogue.own.filter((each) => !moved.includes(each)).map((each) => each.spot));
  const vacated = new Set(moved.map((each) => each.spot).filter((spot) => spot && !stays.has(spot)));
  const chosenSpot = piece && (ends.get(piece.name) || piece.spot);
  board.marks.replaceChildren(
    ...[...vacated].map((spot) => board.cell(spot, "left")),
    ...(piece ? ground(board, selection) : []),
    ...ghosts(board, moved, ends),
    ...plan.orders.map((order) =>
      shape(
        "g",
        { class: piece?.own && order.piece !== piece.name ? "faint" : "" },
        ...moveArrows(board, catalogue, order),
        ...aimArrow(board, catalogue, order, ends),
      ),
    ),
    ...wordTags(board, plan, ends),
    ...oddsTags(board, selection),
    ...(chosenSpot ? [board.cell(chosenSpot, "chosen")] : []),
  );
}

function ground(board, selection) {
  const { reach, zones } = selection.piece;
  const controlled = zones.flat();
  return [
    ...reach.filter((spot) => !controlled.includes(spot)).map((spot) => board.cell(spot, "reach")),
    ...zones.flatMap((zone, at) => zone.map((spot) => board.cell(spot, at ? "zone" : "zone strongest"))),
    ...[...selection.openSpots()].map(([spot, [action]]) => board.cell(spot, action.loose ? "open loose" : "open")),
  ];
}

// By way of any piece that it fetches.
function moveArrows(board, catalogue, { piece, action, spot, exact }) {
  const homeOf = (name) => catalogue.pieces.get(name)?.spot;
  if (!spot || !homeOf(piece)) return [];
  const stops = [homeOf(piece), action.menu && homeOf(action.target), spot].filter(Boolean);
  return stops.slice(1).flatMap((stop, at) => arrow(board, stops[at], stop, action.loose || !exact ? "loose" : ""));
}

function aimArrow(board, catalogue, { piece, action, spot, target, borrowed }, ends) {
  if (!target || !action.uses.length || (spot && action.menu)) return [];
  const look = action.hedge || action.badge ? `blow ${borrowed ? "borrowed" : ""}` : "loose";
  return arrow(board, ends.get(piece), catalogue.pieces.get(target).spot, look);
}

// It stops short at both ends, so that the names on the counters can be read.
function arrow(board, fromName, toName, look) {
  const [from, to] = [board.spots.get(fromName), board.spots.get(toName)];
  if (!from || !to || from === to) return [];
  const length = apart(from, to);
  const [start, tip, head] = [0.32 * board.across, length - 0.3 * board.across, 0.26 * board.across];
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return [
    shape(
      "g",
      { class: `arrow ${look}`, transform: `translate(${from.x} ${from.y}) rotate(${degrees})` },
      shape("line", { x1: start, x2: tip - head }),
      shape("polygon", { points: `${tip},0 ${tip - head},${0.65 * head} ${tip - head},${-0.65 * head}` }),
    ),
  ];
}

// Each piece that has been sent somewhere is shown there by name.
function ghosts(board, moved, ends) {
  return [...new Set(moved.map((piece) => ends.get(piece.name)))].map((spot) => {
    const [first, ...others] = moved.filter((piece) => ends.get(piece.name) === spot);
    const rows = [first.name, others.length ? `+${others.length} more` : first.badge].filter(Boolean);
    return tag(board.spots.get(spot), rows, 0.88 * board.across, 0.19 * board.across, "ghost");
  });
}

// An order that leads to no particular spot, such as "home", is written on its piece.
function wordTags(board, plan, ends) {
  const wordy = plan.orders.filter((order) => order.piece && !order.spot && !order.target && order.action.uses.length);
  return wordy
    .filter((order) => !order.action.standing)
    .flatMap((order) => {
      const spot = board.spots.get(ends.get(order.piece) ?? plan.catalogue.pieces.get(order.piece).spot);
      if (!spot) return [];
      const words = plan.catalogue.unmarked(order.text).replace(order.action.hedge, "").replace(order.piece, "").trim();
      const size = 0.18 * board.across;
      const width = Math.min(board.across, (0.66 * words.length + 0.8) * size);
      return [
        tag(
          { x: spot.x, y: spot.y + (order.text.startsWith(order.piece) ? 2.2 : -2.4) * size },
          [words],
          width,
          size,
          "word",
        ),
      ];
    });
}

function oddsTags(board, selection) {
  const best = new Map();
  for (const action of selection.strikes()) {
    const { spot } = selection.catalogue.pieces.get(action.target);
    if (!best.has(spot)) best.set(spot, action.badge);
  }
  return [...best].flatMap(([spot, badge]) => {
    const { x, y } = board.spots.get(spot);
    const size = 0.25 * board.across;
    return [
      board.cell(spot, "prey"),
      tag({ x, y: y + 1.7 * size }, [badge], (0.7 * badge.length + 0.6) * size, size, "odds"),
    ];
  });
}

function tag({ x, y }, rows, width, size, look) {
  const height = 1.25 * size * rows.length + 2;
  const texts = rows.map((row, at) => {
    const squeeze = 0.66 * size * row.length > width ? { textLength: width - 6, lengthAdjust: "spacingAndGlyphs" } : {};
    return shape("text", { x, y: y - height / 2 + size * (1.05 + 1.25 * at), "font-size": size, ...squeeze }, row);
  });
  return shape(
    "g",
    { class: `tag ${look}` },
    shape("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 6 }),
    ...texts,
  );
}
