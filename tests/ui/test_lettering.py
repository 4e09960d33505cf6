"""Names in any script are drawn as themselves, or at least as something that can be read."""

import subprocess
import sys

import pytest
from PIL import Image

from bot.ui.drawing import Shape, fitted, font, initials, token, write
from bot.ui.lettering import legible


def drawn(text, anchor="lm"):
    image = Image.new("L", (600, 80))
    write(image, (300, 40), text, "white", font(30), anchor)
    return image


@pytest.mark.parametrize("pair", ["龙龍", "さサ", "김민", "🦊🦉", "Жλ"])
def test_each_character_has_a_shape_of_its_own_in_text_and_on_a_token(pair):
    one, other = pair
    assert legible(pair) == pair
    assert drawn(one).tobytes() != drawn(other).tobytes()
    assert token(Shape.ROUND, one, "blue", 40).tobytes() != token(Shape.ROUND, other, "blue", 40).tobytes()


@pytest.mark.parametrize(
    ("name", "spelt"), [("שרה", "srh"), ("𝓢𝓱𝓪𝓭𝓮", "Shade"), ("👍🏽❤️🇯🇵", "👍❤JP"), ("\ue000", "?"), ("Zoe\u0308", "Zoë")]
)
def test_what_no_typeface_has_is_spelt_out(name, spelt):
    assert legible(name) == spelt
    assert drawn(name).tobytes() == drawn(spelt).tobytes()


@pytest.mark.parametrize(("anchor", "share"), [("lm", 0), ("mm", 0.5), ("rm", 1)])
def test_mixed_text_is_as_wide_as_it_measures_and_keeps_to_its_anchor_and_baseline(anchor, share):
    text = "H李🦊H"
    width = font(30).getlength(text)
    image = drawn(text, anchor)
    left, _, right, _ = image.getbbox()
    assert (left, right) == pytest.approx((300 - width * share, 300 + width * (1 - share)), abs=4)
    assert image.crop((left, 0, left + 10, 80)).getbbox()[1::2] == drawn("H").getbbox()[1::2]


def test_text_with_no_spaces_wraps_and_is_cut_to_its_width():
    assert fitted("偷走玉玺，然后离开", 105, 20, lines=2)[0] == ["偷走玉玺，", "然后离开"]
    (line,), face = fitted("玺" * 40, 100, 20)
    assert (line.endswith("…"), face.getlength(line) <= 100) == (True, True)


def test_initials():
    names = ["Wren", "李小龙", "李白", "김민준", "🦊", "🦊 Fox", "שרה", "\ue000"]
    assert initials(names) == ["Wr", "李2", "李3", "김", "🦊", "Fo", "Sr", "?"]


def test_a_fallback_is_opened_only_when_a_name_needs_it():
    script = (
        "import sys; from bot.ui.drawing import fitted\n"
        "for text in ('Zoë · Жук…', '🦊', '李'):\n"
        "    fitted(text, 99, 20)\n"
        "    print('manimgx_fonts' in sys.modules, 'noto_cjk_sans_jp_regular' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.splitlines() == ["False False", "True False", "True True"]
