"""Makes mutants of the RTL by small mechanical changes to its expressions."""

import argparse
import hashlib
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from plant import Change, plant, switch
from rtl_files import RTL, listed

COUNT = 120
CONSTANT_FILES = ("hearth_pkg.sv", "hearth_config_check.sv")  # they run during elaboration

TERM = r"[!|]?[a-z][\w.]*(?:\[\w+\])?(?= &&| \|\||\)|$)"
OPERATORS = [
    *[(" && ", " || "), (r" \|\| ", " && "), (" & ", " | "), (r" \| ", " & ")],
    *[(" == ", " != "), (" != ", " == "), (r" \+ ", " - "), ("!(?!=)", ""), ("~", "")],
    *[("1'b0", "1'b1"), ("1'b1", "1'b0"), (f" && {TERM}", ""), (rf" \|\| {TERM}", "")],
]
ASSIGNED = re.compile(r"[\w\]}] +<?= +([^;]+);")
TESTED = re.compile(r"\bif \(((?:[^()]|\((?:[^()]|\([^()]*\))*\))+)\)(?! begin : gen_)")
# Comments, constants, assertions, loop headers, and a function that runs during elaboration.
IGNORED = re.compile(
    r"//[^\n]*|\b(?:localparam|parameter|typedef|assert)\b[^;]*;|\bfor \([^;]*;[^;]*;"
    r"|\bdata_paths\(\);(?s:.*?)endfunction"
)


@dataclass(frozen=True)
class Mutant:
    file: str
    start: int
    end: int
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.file}: `{self.before}` -> `{self.after}`"


def mutants_of(file: str) -> Iterator[Mutant]:
    source = IGNORED.sub(lambda found: " " * len(found[0]), (RTL / file).read_text())
    for found in itertools.chain(ASSIGNED.finditer(source), TESTED.finditer(source)):
        before = " ".join(found[1].split())
        if re.search(r"'{|'x|\$", before):
            continue  # a pattern cannot be an operand, and the others have nothing to run
        for pattern, text in OPERATORS:
            for place in re.finditer(pattern, before):
                after = before[: place.start()] + text + before[place.end() :]
                yield Mutant(file, *found.span(1), before, after)


def chosen() -> list[Mutant]:
    """By a hash of their text, so that a change to the RTL keeps the other mutants."""
    files = [str(f.relative_to(RTL)) for f in listed("hearth.f") if f.name not in CONSTANT_FILES]
    every = {str(mutant): mutant for file in files for mutant in mutants_of(file)}
    return [
        every[text]
        for text in sorted(every, key=lambda t: hashlib.sha256(t.encode()).digest())[:COUNT]
    ]


def changes(mutants: list[Mutant]) -> Iterator[Change]:
    """HEARTH_BUG=N gives the N-th mutant, from 1."""
    choices: dict[tuple[str, int, int], str] = {}
    for number, mutant in enumerate(mutants, 1):
        place = (mutant.file, mutant.start, mutant.end)
        otherwise = choices.get(place, f"({mutant.before})")
        choices[place] = f"hearth_pkg::planted == {number} ? ({mutant.after}) : {otherwise}"
    for place, text in choices.items():
        yield Change(*place, text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    plant([switch(), *changes(chosen())], parser.parse_args().folder)


if __name__ == "__main__":
    main()
