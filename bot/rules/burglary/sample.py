"""The ready-made example: a banker's mansion, and sheets for the ready-made crew."""

from msgspec.structs import replace

from bot.core.records import Records
from bot.core.world import Site
from bot.rules.burglary.records import Area, BurglarySheet, Defences, Factor
from bot.rules.burglary.terms import Security, Stealth, Weight

NAME = "Marlowe House"
DESCRIPTION = "A banker's mansion, with more servants than guests."
CREW = (
    BurglarySheet(Stealth.MASTER_THIEF),
    BurglarySheet(Stealth.INFILTRATOR, pick_locks=True),
    BurglarySheet(Stealth.AVERAGE, pick_locks=True, safecracker=True),
    BurglarySheet(Stealth.QUIET, safecracker=True),
)
_AREAS = (
    Area("", Security.MODERATELY_SECURE),
    Area("Kitchens", Security.WEAKLY_SECURE, locks=1),
    Area("Study", Security.MODERATELY_SECURE),
    Area("Vault", Security.WELL_SECURED, locks=1),
)
_NOTES = "Three jobs: drug the watch's supper in the Kitchens, copy the key in the Study, and empty the Vault."


def furnish(records: Records, site: Site) -> None:
    geese = Factor("Geese on the lawn", Weight.MINOR_DISADVANTAGE, None)
    chute = Factor("A coal chute comes out beside it", Weight.MAJOR_ADVANTAGE, Weight.MAJOR_ADVANTAGE, "Vault")
    records.save(replace(site, notes=_NOTES), Defences(_AREAS, Security.WEAKLY_SECURE, (geese, chute), id=site.id))
