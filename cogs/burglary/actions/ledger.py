"""Reading the ledger of evidence and debts."""

from bot.rules.burglary import view
from bot.ui import Nature, Turn, action, command
from cogs.burglary import panels


@command("burglary ledger", Nature.READS)
def ledger(turn: Turn) -> None:
    """See your debts. A GM sees all the evidence and debts, and can clear them"""
    ledger_page.run(turn, 0)


@action("burglary.ledger", Nature.READS)
def ledger_page(turn: Turn, number: int) -> None:
    turn.refresh(panels.ledger(view.ledger(turn.records, turn.viewer), number))


@action("burglary.debt", Nature.CHANGES)
def read_debt(turn: Turn, debt: str) -> None:
    turn.seen.append(debt)
    ledger_page.run(turn, 0)
