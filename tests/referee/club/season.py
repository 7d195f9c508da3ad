"""A club whose members play Duel by mail. Whoever is stronger strikes, and the other rests, so results are known."""

import json

from pbem.referee.games.match import Match

STRIKE = "axe strike\nspear strike\nsword strike"
REST = "pass"
NAMES = ("ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal")


class Club:
    def __init__(self, host, size):
        self.host = host
        self.players = {name: getattr(host, name, None) or host.player(f"{name}@example.org") for name in NAMES[:size]}

    def found(self, name, *arguments):
        entrants = (f"--player={player.address}" for player in self.players.values())
        self.host.pbem("tournament", "new", name, "--ruleset=duel", "--set=turns=2", "--seed=s", *entrants, *arguments)
        self.host.tick()

    def report(self, name, game):
        return self.players[name].latest(f"[{game}] Bout")

    def awaited(self):
        """Each game in play, with its mover and his rival."""
        for game in self.host.store.games.running():
            match = Match.read(self.host.home.desk(), game)
            (seat,) = match.waiting_for
            rival = next(other for other in match.places if other != seat)
            yield game, *(match.player(each).address.partition("@")[0] for each in (seat, rival))

    def play_turn(self, silent=()):
        """The earlier in the alphabet is the stronger."""
        for game, mover, rival in self.awaited():
            if mover not in silent:
                self.players[mover].post(STRIKE if mover < rival else REST, self.report(mover, game))
        self.host.tick()

    def play_round(self):
        self.play_turn()
        self.play_turn()

    def game_between(self, north, south):
        games = json.loads(self.host.pbem("status", "--json"))["games"]
        wanted = {"north": f"{north}@example.org", "south": f"{south}@example.org"}
        return next(game["name"] for game in games if game["players"] == wanted)


def standings(host, *tournament):
    return json.loads(host.pbem("standings", *tournament, "--json"))


def table(host, *tournament):
    """Each player's games won, drawn and lost, in the order of the table."""
    rows = standings(host, *tournament)["rows"]
    return [(row["player"].partition("@")[0], row["won"], row["drawn"], row["lost"]) for row in rows]
