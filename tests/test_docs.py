"""Every transcript in the docs is played, and must come out as written.

A step with no answer under it is played too, and must not be refused. After a change of wording,
`FOOTPAD_UPDATE_DOCS=1 make test` rewrites the answers.
"""

import os
import re
from pathlib import Path

import pytest

from bot.sandbox import script

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
TRANSCRIPT = re.compile(r"(?<=```transcript\n).*?(?=```\n)", re.DOTALL)
STEP = re.compile(r"^(\S.*)\n((?: .*\n|\n)*)", re.MULTILINE)


@pytest.mark.parametrize("restarting", [False, True], ids=["straight through", "restarting at every step"])
@pytest.mark.parametrize("page", [p for p in PAGES if TRANSCRIPT.search(p.read_text("utf-8"))], ids=lambda p: p.name)
async def test_the_transcripts_are_true(table, page, restarting):
    written = page.read_text("utf-8")
    played = []
    for transcript in TRANSCRIPT.findall(written):
        lines = []
        for line, shown in STEP.findall(transcript):
            answer = await script.play(table, line)
            lines += [line, *(answer if shown else [])]
            assert shown or not answer or not table.log[-1].refusal, answer
            if restarting and not line.startswith("dice:"):
                await table.restart()
        played.append("\n".join(lines) + "\n")
    true = TRANSCRIPT.sub(lambda _: played.pop(0), written)
    if not os.environ.get("FOOTPAD_UPDATE_DOCS"):
        assert written == true
    elif not restarting:
        page.write_text(true, "utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_within_the_project_lead_somewhere(page):
    text = page.read_text("utf-8")
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text) + re.findall(r'src="([^"]+)"', text)
    assert [target for target in targets if not (page.parent / target).exists()] == []
