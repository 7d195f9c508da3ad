"""Turning bytes into text when the declared charset may be missing, unknown or wrong."""

import codecs
import re
from contextlib import suppress

from pbem.kit.text import decode

# Mail programs name the smaller charset and use the larger.
_MEANT = {
    "iso8859-1": "cp1252",
    "ascii": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "iso2022_jp": "iso2022_jp_ext",
}
_NOT_CHARSETS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape"}
_SURROGATE = re.compile("[\ud800-\udfff]")


def to_text(data: bytes, charset: str = "") -> str:
    for codec in _likely_codecs(data, _codec(charset)):
        with suppress(ValueError, LookupError):
            text = _SURROGATE.sub("\ufffd", data.decode(codec))
            return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return decode(data)


def _likely_codecs(data: bytes, declared: str) -> list[str]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-32", "utf-16"]
    if data.count(0) > len(data) // 4:
        return ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    if b"\x1b$" in data:
        return [declared if declared.startswith("iso2022") else "iso2022_jp_ext"]
    if declared in ("utf-7", "hz"):
        return [declared]
    # Text in another charset is hardly ever valid UTF-8 by chance, so the bytes outrank the label.
    return ["utf-8"] if declared.startswith(("utf-16", "utf-32")) else ["utf-8", declared]


def _codec(charset: str) -> str:
    label = re.sub(r"^x-|^unicode-1-1-|-[ie]$", "", charset.strip().lower()[:40]).replace("windows-", "cp")
    try:
        name = codecs.lookup(label).name
    except (LookupError, ValueError):
        return "cp1252"
    return "cp1252" if name in _NOT_CHARSETS else _MEANT.get(name, name)
