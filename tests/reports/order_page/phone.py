"""A player's phone: he follows the link in his mail, taps, and sends the mail that the page makes."""

import base64
import json
import re
import zlib
from urllib.parse import parse_qs, unquote, urlsplit

from tests.harness import fresh_mail

SCREEN = {"width": 360, "height": 700}
_SCROLL_TO_SPOT = """([x, y]) => {
  const board = document.getElementById("board");
  const onScreen = () => new DOMPoint(x, y).matrixTransform(board.firstChild.getScreenCTM());
  const frame = board.getBoundingClientRect();
  board.scrollBy(onScreen().x - frame.left - frame.width / 2, onScreen().y - frame.top - frame.height / 2);
  return [onScreen().x, onScreen().y];
}"""
_SCROLL_TO_ONE_OF = """([selector, share]) => {
  const nodes = [...document.querySelectorAll(selector)];
  const shown = nodes.filter((node) => node.getClientRects().length && !node.disabled);
  const node = shown[Math.floor(share * shown.length)];
  if (!node) return null;
  node.scrollIntoView({ block: "center", inline: "center" });
  const { left, top, width, height } = node.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}"""


def link_in(mail):
    return re.search(r"\S+/orders\.html#\S+", mail.text)[0]


def unpacked(word):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(word + "==")))


def position_in(html):
    return unpacked(re.search(r'id="position">([^<]+)', html)[1])


class Phone:
    def __init__(self, page):
        self.page = page

    def open(self, url):
        self.visit(url)
        self.page.locator("#board svg").wait_for()

    def visit(self, url):
        self.page.goto("about:blank")
        self.page.goto(url)

    def tap(self, label):
        self.page.get_by_role("button", name=re.compile(f"^{re.escape(label)}")).first.tap()

    def tap_spot(self, name):
        seat, *_ = unpacked(self.page.locator("#position").text_content())["seats"].values()
        centre = next(centre for each, *centre in seat["choices"]["spots"] if each == name)
        self.page.touchscreen.tap(*self.page.evaluate(_SCROLL_TO_SPOT, centre))

    def tap_any(self, selector, rng=None):
        """One of those shown: any, or without `rng` the first. False if there is none."""
        point = self.page.evaluate(_SCROLL_TO_ONE_OF, [selector, rng.random() if rng else 0])
        if point:
            self.page.touchscreen.tap(*point)
        return bool(point)

    def marked(self, look):
        return self.page.locator(f"#board .{look}").evaluate_all("nodes => nodes.map(node => node.dataset.spot)")

    @property
    def lines(self):
        return self.page.locator("#lines code").all_text_contents()

    @property
    def said(self):
        return self.page.locator("#said").text_content()

    def mail_from(self, player, button="send"):
        """As a mail program writes it from the link."""
        link = urlsplit(self.page.locator(f"#{button}").get_attribute("href"))
        fields = {name: value for name, (value,) in parse_qs(link.query).items()}
        message = fresh_mail(player.address, fields["body"], fields["subject"])
        message.replace_header("To", unquote(link.path))
        return message
