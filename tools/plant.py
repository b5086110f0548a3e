"""Copies rtl/ with bugs planted in it. The shipped RTL has no hooks for them."""

import argparse
import shutil
import sys
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from rtl_files import RTL

# One build holds many bugs, and the environment chooses among them as a simulation starts.
SWITCH = r"""
  int unsigned planted = $c32("getenv(\"HEARTH_BUG\") ? atoi(getenv(\"HEARTH_BUG\")) : 0");
endpackage"""


@dataclass(frozen=True, order=True)
class Change:
    file: str  # in rtl/
    start: int
    end: int
    text: str


def replacement(file: str, has: str, gets: str) -> Change:
    source = (RTL / file).read_text()
    if source.count(has) != 1:
        sys.exit(f"rtl/{file} does not have `{has}` just once")
    return Change(file, source.index(has), source.index(has) + len(has), gets)


def switch() -> Change:
    return replacement("hearth_pkg.sv", "endpackage", SWITCH)


def plant(changes: Iterable[Change], folder: Path) -> None:
    shutil.copytree(RTL, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for change in sorted(changes, reverse=True):
        source = (folder / change.file).read_text()
        (folder / change.file).write_text(
            source[: change.start] + change.text + source[change.end :]
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "bugs", type=Path, help="each [[bug]] has a `file`, what it `has` and `gets`"
    )
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    bugs = tomllib.loads(arguments.bugs.read_text())["bug"]
    plant([switch(), *(replacement(**bug) for bug in bugs)], arguments.folder)


if __name__ == "__main__":
    main()
