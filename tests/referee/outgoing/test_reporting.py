def test_the_key_of_the_hidden_draws_is_in_no_mail_until_the_game_is_over(game):
    key = game.game().chains[0].hidden_key.hex()
    game.play(11)
    assert not [mail for mail in (*game.ann.mails, *game.bob.mails) if key in mail.text + mail.html]
    game.play(1)
    assert key in game.ann.latest()


def test_no_report_holds_the_key_of_a_turn_to_come(game):
    game.play(3)
    chain = game.game().chains[0]
    assert chain.key(3).hex() in game.ann.latest()
    assert not [mail for mail in (*game.ann.mails, *game.bob.mails) if chain.key(4).hex() in mail.text + mail.html]
