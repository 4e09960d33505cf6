"""The steps of a job, as people take them."""


async def set_up(table, level="Well-Secured", **secured):
    await table.gm("/campaign start", name="Night Work")
    await table.gm("/burglary secure", site="Hall", level=level, **secured)
    await table.ada("/burglary sheet", stealth="Master Thief")
    await table.bo("/burglary sheet", stealth="Obvious", pick_locks=True)
    await table.cy("/burglary sheet", stealth="Infiltrator")


async def open_first(seat):
    await seat("/inbox")
    return await seat.press("Open 1")


async def draft(seat, *crew, site="Hall", text="In and out.", **options):
    await seat("/burglary plan", site=site, **options)
    for member in crew:
        await seat.choose("Invite", member.name.title())
        await open_first(member)
        await member.press("Accept")
    await seat.press("Write")
    return await seat.submit(plan=text)


async def hand_in(table, seat, *crew, **options):
    await draft(seat, *crew, **options)
    await seat.press("Submit")
    return await table.gm("/burglary review")


async def resolve(table, die):
    table.next_dice(die)
    return await table.gm.press("Resolve")


async def ask_an_insider(table, seat, answer):
    await seat("/burglary case", site="Hall", method="inside information")
    await open_first(table.gm)
    return await table.gm.press(answer)
