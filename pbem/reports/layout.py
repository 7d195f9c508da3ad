"""Deals a letter out into the blocks that its text and its HTML both show, so that they have the same words."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from msgspec import Struct

from pbem.engine import Fault, Item, Page, Picture, Section
from pbem.store.letter import Letter


class Look(StrEnum):
    NOTICE = "notice"
    STORY = "story"
    CALL = "call"
    BRIEF = "brief"
    TAP = "tap"
    FAULTS = "faults"
    OFFER = "offer"
    TALK = "talk"
    PICTURE = "picture"
    SECTION = "section"
    LINK = "link"
    SMALL_PRINT = "small print"


class Block(Struct, frozen=True):
    look: Look
    section: Section
    picture: Picture | None = None


def letter_blocks(
    letter: Letter, pictures: Sequence[Picture], deadline: str, link: str, tap: Item | None = None
) -> list[Block]:
    page = letter.page
    due = f"Deadline: {deadline}" if deadline and letter.if_missed else ""
    call = [Item(letter.call)] if letter.call else []
    if due:
        call.append(Item(due, (letter.if_missed,)))
    return _filled(
        *(Block(Look.SECTION, section) for section in letter.asked),
        paragraphs(Look.NOTICE, letter.notices),
        paragraphs(Look.STORY, page.story),
        Block(Look.CALL, Section("", tuple(call))),
        paragraphs(Look.BRIEF, page.brief),
        Block(Look.TAP, Section("", (tap,) if tap else ())),
        Block(Look.FAULTS, Section("To put right", tuple(map(_fault, letter.faults)))),
        Block(Look.OFFER, letter.offer or Section("")),
        paragraphs(Look.TALK, letter.talk, "Table talk"),
        *(Block(Look.PICTURE, Section("", (Item(picture.caption),)), picture) for picture in pictures),
        *(Block(Look.SECTION, section) for section in (*letter.echo, *page.sections, *letter.sections, *page.log)),
        paragraphs(Look.LINK, [link]),
        paragraphs(Look.SMALL_PRINT, letter.small_print),
    )


def page_blocks(page: Page) -> list[Block]:
    return letter_blocks(Letter(subject="", title="", page=page), (), "", "")


def paragraphs(look: Look, texts: Iterable[str], title: str = "") -> Block:
    lines = (line for text in texts for line in text.splitlines() if line.strip())
    return Block(look, Section(title, tuple(map(Item, lines))))


def _fault(fault: Fault) -> Item:
    if not (fault.reason or fault.fix):
        return Item(fault.line)  # It is about the whole mail, and is its own reason.
    return Item(f'"{fault.line}" is {fault.flaw}.', tuple(filter(None, (fault.reason, fault.fix))))


def _filled(*blocks: Block) -> list[Block]:
    return [block for block in blocks if block.section.items or block.section.table]
