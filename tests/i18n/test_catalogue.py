import pytest

from paperpitch.i18n.catalogue import COOKIE, Languages

POLISH = r"""
msgid ""
msgstr ""
"Language: pl\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

#: page.html
msgid "Your turn"
msgstr "Twój ruch"

#: page.js
#, fuzzy
msgid "Resign"
msgstr "Rewanż"

#: page.js
msgid "{count} goal"
msgid_plural "{count} goals"
msgstr[0] "{count} gol"
msgstr[1] "{count} gole"
msgstr[2] "{count} goli"
"""  # noqa: E501


@pytest.fixture
def languages(tmp_path):
    (tmp_path / "pl.po").write_text(POLISH, encoding="utf-8")
    return Languages(tmp_path)


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("pl-PL,en;q=0.5", "pl"),
        ("de, PL;q=0.8", "pl"),
        ("en-GB,pl;q=0.9", "en"),
        ("", "en"),
        ("en;q=0.3, pl;q=0.9", "pl"),
        ("pl;q=0, de", "en"),
        ("en;q=0.5,pl", "pl"),
        ("pl;q=x;;,", "pl"),
    ],
)
def test_the_language_follows_the_browser(languages, header, code):
    assert languages.negotiate(header).code == code


@pytest.mark.parametrize(
    ("header", "cookie", "code"), [("pl", "en", "en"), ("en", "pl", "pl"), ("pl", "../xx", "pl")]
)
def test_a_switched_language_comes_before_the_browsers(languages, header, cookie, code):
    assert languages.for_request({"accept-language": header}, {COOKIE: cookie}).code == code


def test_scripts_are_not_sent_the_templates_messages(languages):
    assert list(languages["pl"].for_scripts(("page.js",))["messages"]) == ["{count} goal"]


def test_a_guessed_translation_is_not_shown(languages):
    gettext = languages["pl"].translations.gettext
    assert (gettext("Your turn"), gettext("Resign")) == ("Twój ruch", "Resign")
    assert "Resign" not in languages["pl"].for_scripts(("page.js",))["messages"]


def test_scripts_are_told_each_counts_plural_form(languages):
    words = languages["pl"].for_scripts(("page.js",))
    forms = [words["messages"]["{count} goal"][words["plurals"][n]] for n in (1, 3, 12, 101, 122)]
    assert [form.split()[1] for form in forms] == ["gol", "gole", "goli", "goli", "gole"]
