// Opens the page, or says why it can't be used.

function notify(words, ...buttons) {
  byId("notice").replaceChildren(element("p", {}, words), chips(buttons));
}

function begin(position, ticket) {
  byId("notice").hidden = true;
  byId("table").hidden = false;
  byId("zoom").hidden = false;
  new OrderPage(position, ticket, new Shelf(position.game, ticket));
}

function beginWithoutTicket(position, damaged) {
  const why = damaged
    ? "This link is not whole. Open it from your report again."
    : "To send orders from here, open the link in your report.";
  const seats = Object.entries(position.seats);
  const tryAs = ([id, seat]) =>
    button(`Tap for ${seat.title}`, () => begin(position, blankTicket(id, position.serial)));
  if (seats.length)
    notify(`${why} Without the link you can still tap, and copy the lines into a reply.`, ...seats.map(tryAs));
  else notify(position.closed);
}

async function start() {
  if (!window.DecompressionStream) {
    notify("This browser is too old for the order page. Use a newer one, or just reply to your report.");
    return;
  }
  const position = JSON.parse(await unpack(byId("position").textContent));
  // A page that came as a file has its ticket inside it.
  const fragment = position.ticket || location.hash.slice(1);
  const ticket = await readTicket(fragment);
  if (!ticket) {
    beginWithoutTicket(position, Boolean(fragment));
  } else if (ticket.serial < position.serial || (position.ticket && new Shelf(position.game, ticket).overtaken)) {
    notify(`This turn has been played. ${position.closed || "Your latest report has the page for the present one."}`);
  } else if (ticket.serial > position.serial) {
    awaitNewPage();
  } else if (Object.hasOwn(position.seats, ticket.seat)) {
    begin(position, ticket);
  } else {
    notify(position.closed || "Your seat is not awaited now.");
  }
}

// Usually the browser has kept last turn's page, and a reload mends that.
function awaitNewPage() {
  if (performance.getEntriesByType("navigation")[0]?.type !== "reload") location.reload();
  const words = "Your report is newer than this page. Try again in a minute, or just reply to the report.";
  notify(
    words,
    button("Try again", () => location.reload()),
  );
}

addEventListener("hashchange", () => location.reload());
start();
