"""What a dishonest or careless host might do to the archive of "derby"."""

import json
import re


def alter_a_die(hosting):
    page = hosting.folder / "games/derby/turn-2.html"
    page.write_text(re.sub(r"(<b class=die>)\d", r"\g<1>7", page.read_text("utf-8"), count=1), "utf-8")
    return page


def remove_rolls(hosting):
    file = hosting.folder / "games/derby/dice.json"
    game = json.loads(file.read_text())
    game["turns"][1]["rolls"] = []
    file.write_text(json.dumps(game))
    return file


def alter_the_story(hosting):
    page = hosting.folder / "games/derby/turn-2.html"
    page.write_text(page.read_text("utf-8").replace("Anyone may win.", "Red rolled 6."), "utf-8")


def remove_a_turn(hosting):
    file = hosting.folder / "games/derby/dice.json"
    game = json.loads(file.read_text())
    del game["turns"][1]
    file.write_text(json.dumps(game))


def change_the_dice_page(hosting, change):
    """Its own copy of the dice."""
    page = hosting.folder / "games/derby/dice.html"
    opening, copy, rest = re.split(r'(?<=id="proof">)(.*?)(?=</script>)', page.read_text("utf-8"))
    game = json.loads(copy)
    change(game)
    page.write_text(opening + json.dumps(game) + rest, "utf-8")
