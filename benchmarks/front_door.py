"""All that `/play` leads to: a first game of each system, and every screen in the largest campaigns."""

from benchmarks import worlds
from benchmarks.client import MENU
from bot.ui.cards import Route

_FIRST_ROLLS = {
    "Burglary": "Plan a job",
    "Fate heist": "Case the House",
    "Raid": "Case the site",
    "2D Stealth": "Sneak past",
    "Thievery": "Look for traps",
}


async def first_games(tour):
    for title, first_roll in _FIRST_ROLLS.items():
        world = worlds.World(tour.client, f"a first game of {title}")
        gm, (ada, bo, *_) = world.gm, world.players
        preview = await _pick(tour, world, gm, await tour.run(world, gm, "play"), "Run a game", title)
        opened = await tour.press(world, gm, await tour.press(world, gm, preview, "Another, but"), "Open")
        arrival = await tour.press(world, ada, await tour.press(world, ada, opened, "Join"), "Play Juniper")
        if _labels(arrival, "Go in at"):
            arrival = await tour.press(world, ada, arrival, "Go in at")
        await tour.press(world, ada, arrival, first_roll)
        form = (await tour.press(world, bo, await tour.press(world, bo, opened, "Join"), "Make my own")).form
        await tour.send(world, "play.make", tour.client.submit(bo, form, lambda _: worlds.long_name(0, "Thief")))
    await tour.press(world, gm, await tour.press(world, gm, opened, "More…"), "Close the job")


async def every_screen(tour, world):
    """Opening a screen asks for the suggestions of its menus, which is most of its work."""
    for seat in (world.gm, world.ada):
        home = await tour.run(world, seat, "play", "at the caps")
        await tour.press(world, seat, await tour.press(world, seat, home, "Sites"), "Home")
        for section in _labels(home, "Everything else"):
            if section.startswith("For ") or section in ("At the table", "Guards", "Characters"):
                await _open_each(tour, world, seat, await _pick(tour, world, seat, home, "Everything else", section))


async def _open_each(tour, world, seat, listed):
    for label in _labels(listed, "Do what"):
        if label != "Previous…":
            opened = await _pick(tour, world, seat, listed, "Do what", label)
            if label == "More…":
                await _open_each(tour, world, seat, opened)


async def one_screen(tour, world):
    """Each control that a screen has."""
    gm, rows = world.gm, world.rows()
    (site, *_) = world.ids_for("site", "site")
    await tour.press_built(world, gm, "screen.at", "stealth distract", site)
    await tour.press_built(world, gm, "screen.ask", "roll")
    await tour.press_built(world, gm, "screen.run", "recap")
    await tour.press_built(world, gm, "play.alone")
    shown = await tour.press_built(world, gm, "screen.open", "heist quick")
    await tour.use(world, gm, shown, "screen.option")
    form = (await tour.use(world, gm, shown, "screen.form")).form
    filled = await tour.send(world, "screen.fill", tour.client.submit(gm, form, lambda _: "2"))
    await tour.use(world, gm, filled, "screen.odds")
    await tour.use(world, gm, await tour.use(world, gm, filled, "screen.send"), "screen.show")
    await tour.use(world, gm, await tour.press_built(world, gm, "screen.open", "guard move"), "screen.pick")
    dossier = await tour.run(world, gm, "site show", site=worlds.SITE)
    await tour.use(world, gm, dossier, "screen.about")
    await tour.use(world, gm, dossier, "character.pick")
    world.put_back(rows)


def _labels(said, prompt):
    menus = (one for _, one in said.controls if one["type"] == MENU and one["placeholder"].startswith(prompt))
    return [option["label"] for menu in menus for option in menu["options"]]


async def _pick(tour, world, seat, said, prompt, label):
    for message, control in said.controls:
        if control["type"] == MENU and control["placeholder"].startswith(prompt):
            values = [option["value"] for option in control["options"] if option["label"] == label]
            payload = tour.client.use(seat, message, control, values)
            return await tour.send(world, Route.parse(control["custom_id"]).action, payload, f"[{label}]")
    raise LookupError(f"{world.name}: no {prompt} in: {said.text}")
