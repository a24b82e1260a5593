"""Keeps the catalogues in step with the source, with no system gettext.

A string belongs to the catalogue in the nearest `locale/` folder above its file.
"""

import argparse
import ast
import io
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import polib
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

from tools.build_hook import PACKAGES, ROOT, catalogues, compile_catalogues

KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    "say": None,
    "Phrase": None,
}
# A placeholder that only picks a form, such as {who:he|she}, may be in one language alone.
PLACEHOLDER = re.compile(r"%\((\w+)\)|\{(\w+)(?::[^|}]*)?\}")
TYPED_BY_A_GM = {"{qui}": "{who}", "{cible}": "{target}", "{arme}": "{weapon}", "{compte rendu}": "{report}"}
FRENCH = {
    "Language": "fr",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=2; plural=(n > 1);",
}

TEMPLATE_OWNERS = {
    "admin": "conteur/dashboard",
    "chronicle": "conteur/chronicle",
    "dashboard": "conteur/dashboard",
    "game_editions": "conteur/dashboard/builder/editions",
    "game_parts": "conteur/dashboard/builder/parts",
    "game_trials": "conteur/dashboard/builder/trials",
    "practice": "conteur/demo/forum",
    "schema_forms": "conteur/schema_forms",
    "registration": "conteur/dashboard",
}

Key = tuple[str | None, str]


def owner(source: Path) -> Path:
    if source.is_relative_to(ROOT / "templates"):
        return ROOT / TEMPLATE_OWNERS.get(source.relative_to(ROOT / "templates").parts[0], "conteur")
    return next(folder for folder in source.parents if (folder / "locale").is_dir())


def sources(folder: Path) -> list[Path]:
    code = (path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    pages = (ROOT / "templates").rglob("*.html")
    return sorted(
        path for path in (*code, *pages) if "migrations" not in path.parts and owner(path) == folder
    )


def strings_in(source: Path) -> Iterator[polib.POEntry]:
    text = source.read_text(encoding="utf-8")
    if source.suffix == ".html":
        text = "\n".join(line.strip() for line in templatize(text).splitlines())
    for _line, message, _comments, context in extract("python", io.BytesIO(text.encode()), KEYWORDS):
        if isinstance(message, str):
            yield polib.POEntry(msgctxt=context, msgid=message)
        else:
            singular, plural = message[:2]
            yield polib.POEntry(
                msgctxt=context, msgid=singular, msgid_plural=plural, msgstr_plural={0: "", 1: ""}
            )


def wanted(catalogue: Path) -> dict[Key, polib.POEntry]:
    entries = (entry for source in sources(catalogue.parents[3]) for entry in strings_in(source))
    return {(entry.msgctxt, entry.msgid): entry for entry in entries}


def stored(catalogue: Path) -> dict[Key, polib.POEntry]:
    return {(entry.msgctxt, entry.msgid): entry for entry in polib.pofile(str(catalogue))}


def update(catalogue: Path) -> None:
    known = stored(catalogue)
    fresh = polib.POFile(wrapwidth=0)
    fresh.metadata = polib.pofile(str(catalogue)).metadata or FRENCH
    fresh.extend(known.get(key, entry) for key, entry in wanted(catalogue).items())
    fresh.save(str(catalogue))


def faults(catalogue: Path) -> Iterator[str]:
    known, needed = stored(catalogue), wanted(catalogue)
    for source in sources(catalogue.parents[3]):
        yield from hidden_strings(source) if source.suffix == ".py" else ()
    for key in known.keys() - needed.keys():
        yield f"no longer used: {key[1]!r}"
    for key, entry in needed.items():
        if key not in known or not known[key].translated():
            yield f"not translated: {entry.msgid!r}"
            continue
        names = placeholders(entry.msgid_plural or entry.msgid, catalogue)
        if placeholders(known[key].msgstr or known[key].msgstr_plural[1], catalogue) != names:
            yield f"placeholders differ: {entry.msgid!r}"


def placeholders(text: str, catalogue: Path) -> set[tuple[str, str]]:
    """Outside a voice's templates, which double such braces, a GM is shown the French words to type."""
    if catalogue.relative_to(ROOT).parts[0] not in ("rulesets", "referee"):
        for french, english in TYPED_BY_A_GM.items():
            text = text.replace(french, english)
    return set(PLACEHOLDER.findall(re.sub(r"\{\{\w+\}\}", "", text)))


def hidden_strings(source: Path) -> Iterator[str]:
    """Babel misses a text in an f-string, and in some nested calls. It would stay in English."""
    found = {text for entry in strings_in(source) for text in (entry.msgctxt, entry.msgid)}
    for call in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
        match call:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [ast.Constant(str() as text), *_]):
                if name in KEYWORDS and text not in found:
                    yield f"inside an f-string or another call: {text!r}"


def disagreements() -> Iterator[str]:
    """Django merges its catalogues, so of two translations of one string only one would show."""
    translations: defaultdict[tuple[str, Key], set[str]] = defaultdict(set)
    for catalogue in catalogues():
        if not catalogue.is_relative_to(ROOT / "rulesets"):
            for key, entry in stored(catalogue).items():
                if entry.msgstr:
                    translations[catalogue.parents[1].name, key].add(entry.msgstr)
    for (_language, key), texts in translations.items():
        if len(texts) > 1:
            yield f"{key[1]!r} is translated as {sorted(texts)}: agree on one, or give it a context"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["update", "check"])
    parser.add_argument("folders", nargs="*", type=Path, help="folders that hold a locale/ (default: all)")
    arguments = parser.parse_args()
    folders = {folder.resolve() for folder in arguments.folders}
    chosen = [path for path in catalogues() if not folders or path.parents[3] in folders]
    if arguments.action == "update":
        for catalogue in chosen:
            update(catalogue)
        compile_catalogues()
        return
    found = [f"{path.relative_to(ROOT)}: {fault}" for path in chosen for fault in faults(path)]
    found += disagreements()
    print("\n".join(found) or f"{len(chosen)} catalogues are complete")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
