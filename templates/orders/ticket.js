// Reads the private part of the link. Anyone can write a link, so nothing in it is trusted.

const TICKET = /^([A-Z2-7]{16})\.([\w-]{1,20000})z$/;
const ADDRESS = /^[\w.'+=&#$~-]+@[\w.-]+$/;
const MOST_LINES = 500;

const oneLine = (text) =>
  String(text)
    .replace(/[\p{Cc}\p{Cf}\s]+/gu, " ")
    .trim()
    .slice(0, 400);

// Gives null if the link is cut short or is none of ours.
async function readTicket(fragment) {
  try {
    const [, code, packed] = TICKET.exec(fragment);
    const [address, seat, serial, own, ...lists] = JSON.parse(await unpack(packed));
    const [offer, standing, hand] = lists.map((list) => list.slice(0, MOST_LINES).map(oneLine));
    if (!ADDRESS.test(address) || !Number.isInteger(serial) || !hand) return null;
    return { code, address: String(address), seat: String(seat), serial, own: Boolean(own), offer, standing, hand };
  } catch {
    return null;
  }
}

function unpack(packed) {
  const letters = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

// For someone who comes without a link. He can tap, and copy the lines.
function blankTicket(seat, serial) {
  return { code: "", address: "", seat, serial, own: false, offer: [], standing: [], hand: [] };
}
