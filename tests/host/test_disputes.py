import re
import shutil

from tests.harness import Host


def numbers(listing):
    return [int(number) for number in re.findall(r"mail (\d+) from", listing)]


def test_the_inbox_is_filtered_and_show_names_the_mails_behind_a_turn(game):
    game.duel("h")
    game.ann.reply("say Hello", game.ann.latest("[g]"))
    game.play(2)
    game.play(1, "h")
    assert numbers(game.pbem("inbox", "--game=g")) == [1, 2, 3]
    assert numbers(game.pbem("inbox", "--game=g", "--turn=1")) == [1, 2]
    assert numbers(game.pbem("inbox", "--player=ann@example.org")) == [1, 2, 4]
    assert numbers(game.pbem("inbox", "--game=g", "--player=south")) == [3]
    assert numbers(game.pbem("show", "g", 1)) == [2]


def test_a_held_mail_stands_behind_the_turn_with_its_confirmation(game):
    game.ann.write("axe strike\npass")
    game.ann.reply("yes")
    assert numbers(game.pbem("show", "g", 1)) == [1, 2]


def test_restore_first_lists_what_is_lost_and_then_tells_whose_orders_it_drops(game):
    backup = game.folder.parent / "backup.db"
    game.pbem("backup", backup)
    game.play(1)
    game.bob.reply("axe rest")
    game.pbem("members", "add", "cat@example.org")
    listing = game.pbem("restore", backup, typing="n\n", code=1)
    assert "g: 1 turn, from turn 1; orders from ann@example.org; orders from bob@example.org." in listing
    assert "The membership of cat@example.org." in listing
    assert game.game().turn == 1
    game.pbem("restore", backup, "--yes")
    game.tick()
    assert game.bob.latest().section("Your orders that were dropped") == ["Bout 2: axe rest"]


def test_the_recipe_for_a_move_loses_no_reply(game):
    new = game.folder.parent / "new"
    new.mkdir()
    game.pbem("backup", new / "pbem.db")
    shutil.copy(game.home.config_file, new)
    game.ann.post("ok")
    shutil.copytree(game.folder / "mail", new / "mail")
    with Host(new) as moved:
        moved.tick()
        assert moved.game().turn == 1
        assert moved.game().chains == game.game().chains


def test_one_mail_tells_of_all_his_games_that_a_restore_removes(host):
    backup = host.folder.parent / "backup.db"
    host.pbem("backup", backup)
    host.duel("g")
    host.duel("h")
    host.pbem("restore", backup, "--yes")
    host.tick()
    assert "before g and h began" in host.ann.latest("2 games are gone")
