"""Deals a letter out into the blocks that its text and its HTML both show, so that they have the same words."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from urllib.parse import quote

from msgspec import Struct

from pbem.engine import Fault, Item, Page, Picture, Section
from pbem.store.letter import Letter

_MORE = 'Reply "full" for every detail and die, or ask "where", "who can reach" or "odds" with a name.'


class Look(StrEnum):
    NOTICE = "notice"
    STORY = "story"
    CALL = "call"
    BRIEF = "brief"
    TAP = "tap"
    FAULTS = "faults"
    OFFER = "offer"
    BUTTONS = "buttons"
    TALK = "talk"
    PICTURE = "picture"
    SECTION = "section"
    LINK = "link"
    DICE_LINK = "dice link"
    SMALL_PRINT = "small print"


class Block(Struct, frozen=True):
    look: Look
    section: Section
    picture: Picture | None = None
    links: tuple[str, ...] = ()
    """Where a tap leads: one for each button, or one for a picture."""


def letter_blocks(
    letter: Letter,
    pictures: Sequence[Picture],
    deadline: str,
    link: str,
    tap: Item | None = None,
    reply_link: str = "",
    dice_link: str = "",
) -> list[Block]:
    """`pictures` are those that could be drawn. `reply_link` is a mailto link that lacks only its body."""
    page = letter.page
    buttons = _buttons(letter, reply_link)
    figures = [_picture(picture, "") for picture in letter.figures if picture in pictures]
    # Buttons follow the offer, unless there is much to scroll past on the way there.
    early, late = ((buttons,), ()) if page.brief or letter.figures else ((), (buttons,))
    due = f"Deadline: {deadline}" if deadline and letter.if_missed else ""
    call = [Item(letter.call)] if letter.call else []
    if due:
        call.append(Item(due, (letter.if_missed,)))
    return _filled(
        *(Block(Look.SECTION, section) for section in letter.asked),
        *(figures if letter.asked else ()),
        paragraphs(Look.NOTICE, letter.notices),
        paragraphs(Look.STORY, page.story),
        Block(Look.CALL, Section("", tuple(call))),
        *early,
        paragraphs(Look.BRIEF, page.brief),
        Block(Look.TAP, Section("", (tap,) if tap else ())),
        Block(Look.FAULTS, Section("To put right", tuple(map(_fault, letter.faults)))),
        Block(Look.SECTION, letter.allies or Section("")),
        paragraphs(Look.SECTION, letter.warnings, "Take care"),
        *(() if letter.asked else figures),
        Block(Look.OFFER, letter.offer or Section("")),
        paragraphs(Look.BRIEF, [letter.legend]),
        Block(Look.OFFER, letter.added or Section("")),
        *late,
        paragraphs(Look.TALK, letter.talk, "Table talk"),
        *(_picture(picture, link) for picture in page.pictures if picture in pictures),
        *(Block(Look.SECTION, section) for section in (*letter.echo, *page.sections, *letter.sections, *page.log)),
        paragraphs(Look.BRIEF, [_MORE] if letter.is_short else []),
        paragraphs(Look.LINK, [link]),
        paragraphs(Look.DICE_LINK, [dice_link]),
        paragraphs(Look.SMALL_PRINT, letter.small_print),
    )


def page_blocks(page: Page) -> list[Block]:
    return letter_blocks(Letter(subject="", title="", page=page), (), "", "")


def paragraphs(look: Look, texts: Iterable[str], title: str = "") -> Block:
    lines = (line for text in texts for line in text.splitlines() if line.strip())
    return Block(look, Section(title, tuple(map(Item, lines))))


def _buttons(letter: Letter, reply_link: str) -> Block:
    buttons = letter.buttons if reply_link else ()
    links = tuple(f"{reply_link}&body={quote(button.reply)}" for button in buttons)
    return Block(Look.BUTTONS, Section("", tuple(Item(button.label) for button in buttons)), links=links)


def _picture(picture: Picture, link: str) -> Block:
    return Block(Look.PICTURE, Section("", (Item(picture.caption),)), picture, (link,) if link else ())


def _fault(fault: Fault) -> Item:
    if not (fault.reason or fault.fix):
        return Item(fault.line)  # It is about the whole mail, and is its own reason.
    return Item(f'"{fault.line}" is {fault.flaw}.', tuple(filter(None, (fault.reason, fault.fix))))


def _filled(*blocks: Block) -> list[Block]:
    return [block for block in blocks if block.section.items or block.section.table]
