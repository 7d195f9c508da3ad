// Makes elements. Words only ever become text, never markup.

const byId = (id) => document.getElementById(id);

function dressed(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter(Boolean));
  return node;
}

function element(name, attributes, ...children) {
  return dressed(document.createElement(name), attributes, children);
}

function shape(name, attributes, ...children) {
  return dressed(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

function button(label, onTap, { small = "", ...attributes } = {}) {
  const node = element("button", attributes, label, small && element("small", {}, small));
  node.addEventListener("click", onTap);
  return node;
}

const chips = (buttons) => element("div", { class: "chips" }, ...buttons);

// The keyboard and a scrolled row keep their places, though all is made anew.
function refill(parent, children) {
  const nameOf = (node) => node.getAttribute("aria-label") ?? node.textContent;
  const focused = parent.contains(document.activeElement) ? nameOf(document.activeElement) : null;
  const scrolled = parent.querySelector(".strip")?.scrollLeft ?? 0;
  parent.replaceChildren(...children.filter(Boolean));
  parent.querySelector(".strip")?.scrollTo(scrolled, 0);
  if (focused === null) return;
  const buttons = [...parent.querySelectorAll("button:enabled")];
  const heir = buttons.find((node) => nameOf(node) === focused) ?? buttons[0] ?? byId("board");
  heir.focus({ preventScroll: true });
}
