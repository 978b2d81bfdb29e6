from fractions import Fraction

import pytest
from babel import Locale
from babel.numbers import format_decimal

from bowshot.core.measure import Measure
from bowshot.core.messages import LANGUAGES, entry
from bowshot.core.wording import word


@pytest.mark.parametrize(
    ("value", "lang", "style", "text"),
    [
        (16000, "en", "", "16,000"),
        (Fraction(16001, 2), "fr", "", "8\u202f000,5"),
        (Fraction(1, 3), "en", "", "0.333"),
        (Fraction(1, 40000), "en", "", "0.000025"),
        (-6, "ja", "", "−6"),
        (0, "en", "+", "+0"),
        (Fraction(5, 54), "en", "%", "9.3%"),
        (1, "fr", "%", "100\u00a0%"),
        (1e-9, "en", "%", "under 0.1%"),
        (0.99999, "ja", "%", "99.9%超"),
        (Measure(1, "square"), "en", "", "1 square"),
        (Measure(Fraction(3, 2), "square"), "en", "", "1.5 squares"),
        (Measure(Fraction(3, 2), "square"), "fr", "", "1,5\u00a0case"),
        (Measure(10**6, "ft"), "fr", "", "1\u202f000\u202f000\u00a0pieds"),
        (["a", "b", "c"], "en", "", "a, b and c"),
        (["a", "b"], "fr", "or", "a ou b"),
        (["あ。", "い。"], "ja", ".", "あ。い。"),
        ((3, 4, -1), "fr", "", "[3, 4, -1]"),
        ("{name}", "en", "", "{name}"),
    ],
)
def test_values_are_written_as_each_language_writes_them(value, lang, style, text):
    assert word(value, lang, style) == text


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("count", [0, 0.5, 1, 1.5, 2, 21, 1234567.25])
def test_digits_and_plurals_equal_babels(lang, count):
    forms = entry("core.unit.square", lang)
    form = forms if isinstance(forms, str) else forms[Locale(lang).plural_form(count)]
    expected = form.format(count=format_decimal(count, locale=lang))
    assert word(Measure(Fraction(count), "square"), lang) == expected
