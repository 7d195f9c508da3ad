// The mail that gives the orders.

const LONGEST_LINK = 2000;

// "clear" makes the mail the whole of his orders, whatever he has sent before.
function mailBody(plan, ...lastWords) {
  return ["clear", ...plan.lines.map((line) => line.text), plan.auto ? "auto" : "pass", ...lastWords].join("\n");
}

function mailLink(ticket, position, body) {
  const address = ticket.address.split("@").map(encodeURIComponent).join("@");
  const subject = encodeURIComponent(`Re: [${position.game}] Orders #${ticket.code}`);
  return `mailto:${address}?subject=${subject}&body=${encodeURIComponent(body.replaceAll("\n", "\r\n"))}`;
}

// Whether the box's text is now on the clipboard. A page that came by plain HTTP has only the older way.
async function copyFrom(box) {
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    box.select();
    return document.execCommand("copy");
  }
}
