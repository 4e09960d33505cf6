async def test_p_makes_a_roll_private_and_rolling_again_keeps_it_so(game):
    reply = await game.ada("/roll", dice="p 3d1")
    assert (reply.public, reply.private.splitlines()[0]) == ("", "3")
    again = await game.ada.press("Roll again")
    assert (again.public, again.private.splitlines()[0]) == ("", "3")
    assert "3d1" not in (await game.gm("/history")).private


async def test_p_in_a_saved_roll_or_a_later_roll_makes_the_whole_command_private(game):
    await game.ada("/macro save", name="hunch", dice="p 1d1")
    for dice in ("hunch+1", "1d1; p 1d1"):
        reply = await game.ada("/roll", dice=dice)
        assert (reply.public, reply.refused) == ("", False)


async def test_p_is_refused_beside_an_option_that_would_show_the_roll(game):
    assert "Leave out one" in (await game.ada("/roll", dice="p 1d1", visibility="gm")).private
    assert "Leave out one" in (await game.ada("/odds", dice="p 1d1", share=True)).private
