import pytest

from pbem.engine import Context, OrderError
from pbem_trojan_war.language.commenting import false_friends
from tests.trojan_war.field import TROJANS, Game, ruleset
from tests.trojan_war.language.english.speaking import error, guessed, said, with_the_plan


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("send ajax against hector", "Ajax attack Hector"),
        ("Ajax attack Hector, actually no make that Aeneas", "Ajax attack Aeneas"),
        ("Ajax attacks Hector\nSinon piles in too", "Ajax attack Hector; Sinon attack Hector"),
        ("not Nestor, he should back off", "Nestor back"),
        ("I'd like Nestor pulled back two hexes", "Nestor back 2"),
        ("get the hurt ones home and mist Ajax", "Thoas home; mist Ajax"),
        ("Teucer stay with Nestor", "Teucer next to Nestor"),
        ("Nestor heads north as fast as he can", "Nestor back"),
        ("tell Thoas to go home and rest", "Thoas home"),
        ("Ajax stays at 0508 and Nestor too", "Ajax to 0508; Nestor stay"),
        ("don't mist Ajax mist Sinon", "mist Sinon"),
        ("Ajax attack Hector actually no wait make it Aeneas", "Ajax attack Aeneas"),
        ("heal Thoas not strength", "heal Thoas"),
        ("No movement.", "rest stay"),
        ("Sinon don't run, fight Hector", "Sinon attack Hector"),
        ("Sinon switch to Aeneas", "Sinon attack Aeneas"),
        ("Teucer: Hector", "Teucer shoot Hector"),
        ("Nestor move 2 towards Paris", "Nestor toward 0808"),
        ("move Nestor up as far as he can go", "Nestor forward"),
        ("Thoas needs to run for his life", "Thoas home"),
        ("Nestor shouldn't go back, leave him where he is", "Nestor stay"),
        ("Nestor back to 0705 out of harms way", "Nestor to 0705"),
        ("Hector is in the open so get him with Ajax", "Ajax attack Hector"),
        ("Move Sinon to 0607 to cover Thoas", "Sinon to 0607"),
        ("heal thoas and send him at aeneas", "heal Thoas; Thoas attack Aeneas"),
        ("heal thoas, then he and Sinon both attack Aeneas", "heal Thoas; Thoas attack Aeneas; Sinon attack Aeneas"),
        ("Nestor back 3 rather than 1", "Nestor back 3"),
        ("Send Nestor to 0705 not 0706", "Nestor to 0705"),
        ("Ajax is not to attack", "Ajax attack nobody"),
        ("I'd rather Teucer held his fire", "Teucer attack nobody"),
        ("If Teucer can't hit Paris he should shoot Hector instead", "Teucer shoot Paris else Hector"),
        ("If Ajax can get to Hector then attack him, if not Aeneas will do", "Ajax attack Hector else Aeneas"),
        ("Nothing for it, Ajax charges Hector", "Ajax attack Hector"),
        ("mist Ajax instead of healing him", "mist Ajax"),
        ("nestor towards 07 05", "Nestor toward 0705"),
        (
            "ajax attack hector\nsinon attack aeneas\nswap the targets for ajax and sinon",
            "Ajax attack Hector; Sinon attack Aeneas; Ajax attack Aeneas; Sinon attack Hector",
        ),
        ("Could Ajax have a go at Hector, or Aeneas if he can't get there", "Ajax attack Hector else Aeneas"),
        ("ajax kill hector then go for aeneas", "Ajax attack Hector then attack Aeneas"),
        ("Ajax and Sinon gang up on Hector", "Ajax attack Hector; Sinon attack Hector"),
        ("ajax attack whoever is weakest", "Ajax attack"),
        ("ajax attack hector and follow up", "Ajax attack Hector press"),
        ("ajax attack if he can", "Ajax attack if able"),
        ("ajax don't attack hector", "Ajax attack nobody"),
        ("Teucer shoots Paris, but doesn't move", "Teucer stay; Teucer shoot Paris"),
        ("oilean ajax attack hector", "Ajax the Lesser attack Hector"),
        ("ajax minor should hit hector", "Ajax the Lesser attack Hector"),
        ("bring nestor back to 0705", "Nestor to 0705"),
        ("send ajax and teucer to 0506", "Ajax toward 0506; Teucer toward 0506"),
        ("get ajax out of there", "Ajax back"),
        ("get thoas off the field, he's dying", "Thoas home"),
        ("Thoas is wounded so get him home", "Thoas home"),
        ("nestor left 2", "Nestor toward 0507"),
        ("teucer behind nestor", "Teucer to 0706"),
        ("the infantry advance", "Teucer advance; Nestor advance; Sinon advance"),
        ("everybody except ajax drop back one", "rest back 1; Ajax stay"),
        ("keep ajax where he is and the others can move up", "Ajax stay; rest forward"),
        ("sinon picks up thoas and takes him home", "Sinon escort Thoas home"),
        ("teucer grab coon's body and go home", "Teucer carry Coon home"),
        ("ajax attack hector\nsinon helps him", "Ajax attack Hector; Sinon attack Hector"),
        ("ajax attack hector\nsinon too", "Ajax attack Hector; Sinon attack Hector"),
        ("ajax ride up to hector\nthen kill him", "Ajax next to Hector; Ajax attack Hector"),
        ("Ajax takes Hector, Sinon takes Aeneas", "Ajax attack Hector; Sinon attack Aeneas"),
        ("Put Nestor on 0706", "Nestor to 0706"),
        ("ajax ignore aeneas and go for hector", "Ajax attack Hector"),
        ("Ajax go after Hector", "Ajax toward Hector"),
        ("nestor moves up to 0706", "Nestor toward 0706"),
        ("sinon give thoas a lift back to the ships", "Sinon escort Thoas home"),
        ("I would like stop Ajax if hurt please", "stop Ajax if hurt"),
        ("Save the deflect for wounds on Ajax", "deflect wound on Ajax"),
        ("Nestor home, Sinon too", "Nestor home; Sinon home"),
        ("Rescue Ajax as soon as he's threatened", "rescue Ajax if threatened"),
        ("make hector helpless", "helpless Hector"),
        ("don't let ajax die", "deflect kill on Ajax"),
        ("if anyone wounds ajax use deflect", "deflect wound on Ajax"),
        ("if hector attacks ajax play stop weapon", "stop Ajax if threatened by Hector"),
        ("nobody pursue", "pursue never"),
        ("hold the wall at all costs", "retreat never"),
        ("ask me before using any god counter", "ask gods"),
        ("save any class 3 body", "rescue body class III if capture"),
        ("If Ajax dies use the rescue counter so they don't get his body", "rescue body Ajax if capture"),
        ("Hector won't be helpless for ever, so Ajax may as well have a go at him", "Ajax attack Hector"),
        ("Ajax stands his ground and has a stab at Hector", "Ajax stay; Ajax attack Hector stay"),
        ("keep Nestor back this turn", "Nestor stay"),
        ("send the two wounded guys home", "Thoas home"),
        ("keep Ajax out of it this turn", "Ajax stay"),
        ("move Nestor and Sinon over to 0706 and 0607", "Nestor to 0706; Sinon to 0607"),
        ("Send Ajax after Hector, I'm sick of those arrows", "Ajax attack Hector"),
        ("let Ajax rest where he is", "Ajax stay"),
        ("retreat the wounded one", "Thoas back"),
        ("Nestor and Sinon fall back a hex", "Nestor back 1; Sinon back 1"),
        ("Push Nestor, Teucer and Sinon forward one", "Nestor forward 1; Teucer forward 1; Sinon forward 1"),
        ("Thoas is in trouble, I want to heal him", "heal Thoas"),
        ("get nestor outta there", "Nestor back"),
        ("move Nestor to oh seven oh five comma Ajax attack Hector", "Nestor to 0705; Ajax attack Hector"),
        ("Ajax shoudl attack Hector adn Sinon stays", "Ajax attack Hector; Sinon stay"),
        ("I'd rather Nestor stood his ground", "Nestor stay"),
        ("Sinon had better see Thoas safely home", "Sinon escort Thoas home"),
        ("teucer grab coons body", "Teucer carry Coon home"),
        ("Let Thoas be healed, and let him fall upon Aeneas", "heal Thoas; Thoas attack Aeneas"),
        ("Ajax attack Hector with help of Sinon", "Ajax attack Hector; Sinon attack Hector"),
        ("get Ajax stuck into Hector", "Ajax attack Hector"),
        ("Ajax attacks Hector or, failing him, Aeneas", "Ajax attack Hector else Aeneas"),
        ("leave out Ajax's attack", "Ajax attack nobody"),
        ("Neither Ajax nor Sinon is to move", "Ajax stay; Sinon stay"),
        ("Nestor help Ajax", "Nestor next to Ajax"),
        ("sinon go help ajax and take down hector", "Sinon attack Hector"),
        ("ajax attack hector\nsinon up to support ajax", "Ajax attack Hector; Sinon toward Ajax"),
        ("Ajax/Sinon on Hector", "Ajax attack Hector; Sinon attack Hector"),
        ("Ajax/Hector, Sinon/Aeneas", "Ajax attack Hector; Sinon attack Aeneas"),
        ("Ajax and Sinon all on Hector", "Ajax attack Hector; Sinon attack Hector"),
        ("nestor back 2 sinon back 1", "Nestor back 2; Sinon back 1"),
        ("nestor back 3 and sinon follows", "Nestor back 3; Sinon back 3"),
        ("Nestor to 0705, Sinon follow him", "Nestor to 0705; Sinon toward 0705"),
        ("sinon run", "Sinon back"),
        ("Send my best guy at hector", "Ajax attack Hector"),
        ("heal Thoas, since he's my best man, and send him at Aeneas", "heal Thoas; Thoas attack Aeneas"),
        ("Have Ajax attack Hector no sorry Aeneas", "Ajax attack Aeneas"),
        ("0508 attacks 0510", "Ajax attack Hector"),
        ("strength Ajax\nHe attacks Hector", "strength Ajax; Ajax attack Hector"),
        ("Ajax attacks Hector, and if he can't get to him, then Aeneas", "Ajax attack Hector else Aeneas"),
        ("Nestor to 0705\nNo attack", "Nestor to 0705; Nestor attack nobody"),
        ("Teucer step back and shoot Paris", "Teucer back 1; Teucer shoot Paris"),
        ("mist Ajax in place of the helpless counter", "mist Ajax"),
        ("Fall back two, everybody", "rest back 2"),
        ("back 2 spaces", "rest back 2"),
        ("Let them come to us", "rest stay"),
        ("send my best 2 fighters back", "Ajax back; Teucer back"),
        ("my two best back 3", "Ajax back 3; Teucer back 3"),
        ("my best 2 go back 3", "Ajax back 3; Teucer back 3"),
        ("helpless Hector\nthen Ajax attacks him", "helpless Hector; Ajax attack Hector"),
    ],
)
def test_ordinary_english_is_understood_at_once(game, typed, meant):
    assert sorted(said(game, typed).split("; ")) == sorted(meant.split("; "))


def test_a_pronoun_goes_back_to_the_talk_before_it(game):
    def after(talk, typed):
        return [line.text for line in game.rules.interpret(game.view, typed, Context(talk=talk))]

    assert after("That Aeneas is a pest.", "Send Ajax after him") == ["Ajax attack Aeneas"]
    assert after("It is time Ajax earned his keep.", "Let him charge Hector") == ["Ajax attack Hector"]
    with pytest.raises(OrderError, match="guess"):
        after("Aeneas and Hector are pests.", "Send Ajax after him")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("heal thoas instead of the helpless thing", "heal Thoas"),
        ("Ajax attacks Hector with strength", "Ajax attack Hector; strength Ajax"),
        ("Ajax on Hector with strength", "Ajax attack Hector; strength Ajax"),
        ("Ajax attacks Hector\nSo does Sinon", "Ajax attack Hector; Sinon attack Hector"),
        ("keep Ajax where he is and pull Nestor back two hexes", "Ajax stay; Nestor back 2"),
        ("rescue Ajax if wounded, threatened or not", "rescue Ajax if wounded"),
        ("Ajax attacks Hector, and if he's already dead then Aeneas", "Ajax attack Hector else Aeneas"),
        ("rescue Ajax whenever he is wounded and threatened", "rescue Ajax if wounded and threatened"),
        ("Should anyone wound Ajax, deflect it", "deflect wound on Ajax"),
        ("Ajax hit Hector and keep pushing", "Ajax attack Hector press"),
        (
            "From now on, if Ajax is panicked and threatened, put the mist on him",
            "mist Ajax if panicked and threatened",
        ),
        ("without the Ajax move", "Ajax stay"),
        ("Ajax attacks Hector, failing which Aeneas", "Ajax attack Hector else Aeneas"),
        ("protect Ajax with stop weapon any time he's hurt", "stop Ajax if hurt"),
        ("get Ajax away from the fighting", "Ajax back"),
        ("use helpless on Hector not Aeneas", "helpless Hector"),
        (
            "Give Ajax strength and send him at Hector, with Sinon joining in",
            "strength Ajax; Ajax attack Hector; Sinon attack Hector",
        ),
        ("Everyone advances except Nestor, Sinon and Teucer", "rest advance; Nestor stay; Sinon stay; Teucer stay"),
        ("leave out the Ajax attack", "Ajax attack nobody"),
    ],
)
def test_every_part_of_a_sentence_is_in_its_orders(game, typed, meant):
    assert said(game, typed) == meant


@pytest.mark.parametrize("line", ["Ajax advance on foot", "Ajax back on foot"])
def test_a_move_on_foot_needs_no_distance(game, line):
    assert [each.text for each in game.rules.read(game.view, line)] == [line]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("heal Thoas not Nestor", "heal Thoas"),
        ("Ajax attack Hector, if he's dead already then Aeneas", "Ajax attack Hector else Aeneas"),
    ],
)
def test_an_everyday_wording_is_read_for_sure(game, typed, meant):
    assert said(game, typed) == meant


def test_an_attack_that_is_given_its_target_later_in_the_sentence_is_one_attack(game):
    guess = error(game, "Teucer should stay where he is and shoot, Teucer at Paris").guess
    assert [line.text for line in guess if "shoot" in line.text] == ["Teucer shoot Paris"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Make Hector panic and Ajax kills him", "helpless Hector; Ajax attack Hector"),
        ("dont move nestor or sinon", "Nestor stay; Sinon stay"),
        ("Nestor dont attack, just back off one", "Nestor back 1; Nestor attack nobody"),
        ("Nestor run home, Sinon same", "Nestor home; Sinon home"),
        ("everybody wait except Ajax who attacks Hector", "rest stay; Ajax attack Hector"),
        ("all forward 3 except teucer and nestor", "rest forward 3; Teucer stay; Nestor stay"),
    ],
)
def test_every_hero_who_is_named_gets_his_own_part(game, typed, meant):
    assert said(game, typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("all my chariot guys move up", "Ajax forward"),
        ("Sinon must not go alone, he must take Thoas with him", "Sinon escort Thoas home"),
        ("Should Ajax ever panic, I'd like the mist to come down on him", "mist Ajax if panicked"),
        ("save ajax if he gets wounded", "rescue Ajax if wounded"),
    ],
)
def test_a_turn_of_phrase_keeps_its_sense(game, typed, meant):
    assert said(game, typed) == meant


@pytest.mark.parametrize("typed", ["Ajax 0508 on Hector at +2", "Ajax III 12/10 on Hector at -1."])
def test_a_fight_may_be_copied_from_the_report(game, typed):
    assert said(game, typed) == "Ajax attack Hector"


def test_a_bare_number_goes_the_same_way_as_the_order_before(game):
    assert said(game, "Everyone forward 3, but Ajax only 2") == "rest forward 3; Ajax forward 2"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("chariots go forward, guys on foot wait", "Ajax forward; Teucer stay; Nestor stay; Sinon stay"),
    ],
)
def test_nobody_in_a_sentence_is_passed_over(game, typed, meant):
    assert said(game, typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Never play a god counter without asking me", "ask gods"),
        ("Don't use deflect without asking me first", "ask deflect"),
        ("do not retreat anyone without asking", "ask retreat"),
        ("mist Ajax if wounded without asking", "mist Ajax if wounded"),
    ],
)
def test_not_without_asking_is_a_wish_to_be_asked(game, typed, meant):
    assert said(game, typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("pull the hurt guy back to the ships", "Thoas home"),
        ("my strongest guy should attack hector", "Ajax attack Hector"),
        ("move all the walking guys back 2", "Teucer back 2; Nestor back 2; Thoas back 2; Sinon back 2"),
        ("ajax attack hector and everybody else walk back 1", "Ajax attack Hector; rest back 1"),
        ("Nestor drops back to 0705", "Nestor to 0705"),
        ("teucer shoot paris if he's close enough", "Teucer shoot Paris if able"),
        ("nestor back 2\nsinon same", "Nestor back 2; Sinon back 2"),
    ],
)
def test_everyday_words_for_who_and_how_have_their_everyday_sense(game, typed, meant):
    try:
        assert said(game, typed) == meant
    except OrderError:
        assert guessed(game, typed) == meant


def test_a_foe_may_be_named_by_his_condition():
    game = Game("ajax 0508; hector 0509; aeneas 0608 wounded; paris 1415 wounded", rules=ruleset(1, ("heroes",)))
    assert said(game, "Ajax finish off the wounded guy next to him") == "Ajax attack Aeneas"
    assert guessed(Game("ajax 0508; aeneas 0511 wounded; paris 0512 wounded"), "Ajax hit the wounded one")
    assert said(game, "kill the wounded guy aeneas with ajax") == "Ajax attack Aeneas"


def test_all_who_are_excepted_stay(game):
    assert said(game, "Everybody except Ajax and Nestor back 2") == "rest back 2; Ajax stay; Nestor stay"


def test_one_who_stays_to_cover_a_friend_stays(game):
    assert said(game, "leave Nestor where he is to cover Thoas") == "Nestor stay"


def test_it_is_high_time_for_an_order(game):
    assert (
        with_the_plan(game, "Ajax has been idle all game, so it's high time he attacked Hector") == "Ajax attack Hector"
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("left flank forward 2, right flank back 1", "Teucer forward 2; Sinon forward 2; Ajax back 1"),
        ("the guys at the back advance", "Sinon advance"),
        ("front row holds", "Ajax stay; Teucer stay"),
        ("get everyone away from Hector", "Teucer back"),
    ],
)
def test_a_group_may_be_named_by_where_it_stands(typed, meant):
    game = Game("ajax 1108; teucer 0308; sinon 0405; hector 0310", rules=ruleset(1, ("heroes",)))
    assert guessed(game, typed) == meant


def test_of_a_whole_army_only_those_who_can_reach_a_foe_are_sent_at_him():
    position = "ajax 0501; nestor 0101; sinon 0201; thoas 0301; teucer 0401; hector 0516; diomedes 0514"
    game = Game(position, rules=ruleset(1, ("heroes",)))
    assert said(game, "everybody pile on Hector") == "Diomedes attack Hector if able"


@pytest.mark.parametrize(
    "typed",
    [
        "Ajax should keep clear of Hector",
        "Keep Ajax away from Hector",
        "Ajax stay away from Hector",
        "Ajax stay out of the way of Hector",
        "Ajax keep out of reach of Hector",
        "Keep Ajax out of the fight with Hector",
        "Ajax withdraw from the fight with Hector",
        "Ajax break off the fight with Hector",
    ],
)
def test_one_who_is_to_shun_a_foe_is_not_sent_to_him(typed):
    assert guessed(Game("ajax 0508; hector 0510"), typed) == "Ajax back"


@pytest.mark.parametrize("reason", ["Thoas is bleeding and no use to anyone", "Thoas has nobody to fight"])
def test_anyone_or_nobody_in_a_reason_is_not_the_army(reason):
    game = Game("ajax 0508; thoas 0708 wounded; hector 0510")
    assert with_the_plan(game, f"{reason}, so send him home") == "Thoas home"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Nestor back 2 and let the archers do the work", "Nestor back 2; Teucer shoot if able"),
        ("Sinon should attack Aeneas, he's doing nothing", "Sinon attack Aeneas"),
        ("mist on Ajax, hes too far forward", "mist Ajax"),
        ("Teucer shud shoot Hector", "Teucer shoot Hector"),
        ("Ajax vs Hector, Sinon in support", "Ajax attack Hector; Sinon attack Hector"),
        ("sinon dont fight just back up", "Sinon back; Sinon attack nobody"),
        ("keep Nestor and Sinon still", "Nestor stay; Sinon stay"),
        ("Sinon stop sitting around and go hit Aeneas", "Sinon attack Aeneas"),
        ("use both buffs on Ajax", "strength Ajax; god fights Ajax"),
        ("Nestor to 0705 and stop there", "Nestor to 0705"),
        ("Ajax takes on Hector with a god at his side", "Ajax attack Hector; god fights Ajax"),
        ("Give Ajax the god fights boost and send him at Hector", "god fights Ajax; Ajax attack Hector"),
        ("Weaken Hector with the gods", "helpless Hector"),
        ("Pull Thoas out hes hurt", "Thoas back"),
        ("I'd have Nestor go back only one hex rather than two", "Nestor back 1"),
        ("leave Ajax on Hector", "Ajax attack Hector"),
        (
            "Ajax 0509, hit Hector\nSinon 0609, ditto",
            "Ajax to 0509; Ajax attack Hector; Sinon to 0609; Sinon attack Hector",
        ),
        ("Teucer shoot Hector back", "Teucer shoot Hector"),
        ("Sinon shouldnt go back, have him attack Aeneas", "Sinon attack Aeneas"),
        ("keep Ajax back i dont want him to die", "Ajax stay"),
        ("Nestor to fill the gap at 0705", "Nestor to 0705"),
        ("Thoas home and move everybody else up", "Thoas home; rest forward"),
        ("teucer shoots hector, ajax goes in too", "Teucer shoot Hector; Ajax attack Hector"),
        ("Ajax hits Hector first, and if he's already gone then Aeneas", "Ajax attack Hector else Aeneas"),
        ("I'd rather heal Thoas than use the god on Ajax", "heal Thoas"),
        ("Ajax attacks Hector because he has to, heal Thoas", "Ajax attack Hector; heal Thoas"),
        ("Ajax and Sinon charge Hector and Aeneas respectively", "Ajax attack Hector; Sinon attack Aeneas"),
        ("Ajax takes Hector, if he's dead then Aeneas", "Ajax attack Hector else Aeneas"),
        ("Strength on Ajax, who attacks Hector", "strength Ajax; Ajax attack Hector"),
        ("Use a god to panic Hector", "helpless Hector"),
        ("everybody just hold your positions", "rest stay"),
        ("keep the archers back", "Teucer stay"),
        ("Nestor wait for the others", "Nestor stay"),
        ("Keep Teucer at 0407, where he is safe, and have him shoot Hector", "Teucer stay; Teucer shoot Hector"),
        ("Fall back 3 across the board.", "rest back 3"),
        ("march towards Troy", "rest to Troy"),
        ("Send Ajax against Hector and bring Nestor back to 0705", "Ajax attack Hector; Nestor to 0705"),
        ("Send Ajax against Hector with Nestor following him", "Ajax attack Hector; Nestor toward Ajax"),
        ("Everyone forward 2 apart from the wounded, who go home", "rest forward 2; Thoas home"),
        ("Teucer shoot Hector, or Aeneas if no line of sight", "Teucer shoot Hector else Aeneas"),
        ("Have a god help Ajax fight", "god fights Ajax"),
        ("Sinon back off, dont fight Aeneas", "Sinon back; Sinon attack nobody"),
    ],
)
def test_words_around_an_order_neither_hide_nor_add_one(game, typed, meant):
    assert said(game, typed) == meant


def test_one_who_is_to_stay_in_troy_is_not_sent_there():
    game = Game("paris 0922; ajax 0508", side=TROJANS, rules=ruleset(1, ("map",)))
    assert said(game, "Paris stays in Troy") == "Paris stay"


@pytest.mark.parametrize(
    "typed",
    [
        "Thoas home, Sinon go with him",
        "Thoas home and Sinon goes with him",
        "Send Thoas home and have Sinon go with him",
    ],
)
def test_one_who_goes_with_a_hurt_friend_escorts_him(typed):
    assert said(Game("thoas 0708 wounded; sinon 0608; hector 0514"), typed) == "Sinon escort Thoas home"


def test_one_who_goes_with_a_friend_who_is_well_is_no_escort():
    game = Game("thoas 0708; sinon 0608; hector 0514")
    assert guessed(game, "Thoas home, Sinon goes with him") == "Thoas home; Sinon home"


def test_back_to_a_hex_that_a_friend_holds_is_warned_of():
    game = Game("sinon 0608; ajax 0606; hector 0514")

    def told(typed):
        return " ".join(false_friends(game.view, typed, game.rules.read(game.view, typed)))

    assert 'To share it, write "Sinon to 0606"' in told("Sinon back to 0606")
    assert not told("Sinon back to 0607")
    assert not told("Sinon toward 0606")


def test_him_is_the_last_hero_named_though_a_hurt_one_moved_before():
    game = Game("thoas 0708 wounded; sinon 0608; ajax 0508; hector 0511")
    assert "escort" not in with_the_plan(game, "Thoas home, Ajax attacks Hector and Sinon goes with him")
