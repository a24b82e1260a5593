"""Compiles the translations with no system gettext, and ships `templates/` and `docs/` inside the wheel."""

import os
from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("campaign", "combat", "conteur", "forumsync", "referee", "rulesets")


def catalogues() -> list[Path]:
    return sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.po"))


def compile_catalogues() -> None:
    for source in catalogues():
        compiled = source.with_suffix(".mo")
        binary = polib.pofile(str(source)).to_binary()
        if not compiled.exists() or compiled.read_bytes() != binary:
            # Renamed into place, because parallel test workers may be reading it.
            draft = source.with_suffix(f".{os.getpid()}.mo")
            draft.write_bytes(binary)
            draft.replace(compiled)


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_catalogues()
        if version != "editable":
            build_data["force_include"] |= {"templates": "conteur/templates", "docs": "conteur/docs"}


if __name__ == "__main__":
    compile_catalogues()
