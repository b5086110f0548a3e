"""Runs the proofs of formal/claims.toml with Yosys and ABC.

A claim passes if its assertions hold, all its covers are reached, and its planted bug breaks one.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from plant import plant, replacement
from rtl_files import RTL, listed

ROOT = RTL.parent
FORMAL = ROOT / "formal"
PACKAGE = FORMAL / "rules" / "hearth_minimal_pkg.sv"
DEEPEST_SEARCH = 100  # cycles, for a cover
PROVER = "pdr -nct"  # unbounded

AS_PROOF = "chformal -cover -remove"
AS_COVERS = f"chformal -assert -remove; techmap -map {FORMAL / 'cover_as_assert.v'}"
FREE_CHOICES = (
    "formalff -clk2ff -ff2anyinit; setundef -undriven -anyseq; opt_clean; rename -witness"
)
TO_GATES = (
    "dffunmap; delete -output; opt_expr -fine; wreduce; techmap; opt -fast -nodffe -nosdff; "
    "formalff -anyinit2ff; simplemap; dffunmap; setundef -anyseq; aigmap; opt_clean"
)


class ClaimError(Exception):
    pass


@dataclass(frozen=True)
class Claim:
    name: str
    top: str
    bug: dict[str, str]  # a `file` of rtl/, the text that it `has`, and what it `gets` instead
    variants: list[dict[str, int]] = field(default_factory=lambda: [{}])  # of the parameters
    from_zero: bool = False  # first contents, and reads that collide with a write, are zero


def sources(stem: Path, bug: dict[str, str] | None) -> list[Path]:
    root = stem if bug else ROOT
    if bug:
        shutil.copytree(FORMAL, root / "formal", dirs_exist_ok=True)
        plant([replacement(**bug)], root / "rtl")
    files = listed("hearth.f", root / "rtl")
    package = root / PACKAGE.relative_to(ROOT)
    return [*files, package, *sorted(set(root.glob("formal/*/*.sv")) - {package})]


def elaborate(
    stem: Path, claim: Claim, variant: dict[str, int], files: list[Path], use: str
) -> None:
    """Writes STEM.aig, with one output for each assertion, and their names in STEM.ywa."""
    read = ["read_slang", f"-I {PACKAGE.parent}", f"--top {claim.top}", *map(str, files)]
    read += [f"-G {name}={value}" for name, value in variant.items()]
    read += ["-D COVERING"] if use == AS_COVERS else []
    start = "setundef -init -zero;" if claim.from_zero else ""
    script = (
        f"{' '.join(read)}; prep -flatten; async2sync; chformal -lower; {use}; "
        f"memory_map; {start} {FREE_CHOICES}; write_rtlil {stem}.il; {TO_GATES}; "
        f"write_aiger -I -B -zinit -no-startoffset -ywmap {stem}.ywa {stem}.aig"
    )
    run = subprocess.run(["yosys", "-p", script], capture_output=True, text=True, check=False)
    stem.with_suffix(".yosys.log").write_text(run.stdout + run.stderr)
    if run.returncode != 0:
        raise ClaimError(f"Yosys failed; see {stem}.yosys.log")


def solve(stem: Path, claim: Claim, engine: str) -> str:
    """ABC's exit status is no verdict, so callers look for the sentence that is."""
    # From zero, most bits of addresses and data stay constant, and scorr finds them.
    shrink = "scorr; dc2;" if claim.from_zero else ""
    script = f"read_aiger {stem}.aig; fold; strash; {shrink} {engine}"
    run = subprocess.run(["yosys-abc", "-c", script], capture_output=True, text=True, check=True)
    stem.with_suffix(".abc.log").write_text(run.stdout)
    return run.stdout


def asserted(stem: Path) -> list[str]:
    return [
        ".".join(path).replace("\\", "")
        for path in json.loads(stem.with_suffix(".ywa").read_text())["asserts"]
    ]


def broken(stem: Path, log: str) -> str | None:
    found = re.search(r"Output (\d+) of miter .* was asserted in frame (\d+)", log)
    return found and f"{asserted(stem)[int(found[1])]} in cycle {found[2]}"


def waveform(stem: Path) -> Path:
    """Finds the counterexample again, on the design as it was before ABC shrank it."""
    search = f"read_aiger {stem}.aig; fold; strash; {PROVER}; write_cex -a {stem}.aiw"
    subprocess.run(["yosys-abc", "-c", search], capture_output=True, check=True)
    witness = [sys.executable, shutil.which("yosys-witness") or "yosys-witness", "aiw2yw"]
    subprocess.run(
        [*witness, f"{stem}.aiw", f"{stem}.ywa", f"{stem}.yw"], capture_output=True, check=True
    )
    replay = f"read_rtlil {stem}.il; sim -r {stem}.yw -vcd {stem}.vcd"
    subprocess.run(["yosys", "-qq", "-p", replay], capture_output=True, check=True)
    return stem.with_suffix(".vcd")


def prove(stem: Path, claim: Claim, variant: dict[str, int]) -> int:
    elaborate(stem, claim, variant, sources(stem, None), AS_PROOF)
    log = solve(stem, claim, PROVER)
    if failure := broken(stem, log):
        raise ClaimError(f"{variant}: {failure}; see {waveform(stem)}")
    if "Property proved" not in log:
        raise ClaimError(f"{variant}: no verdict; see {stem}.abc.log")
    return len(asserted(stem))


def reach_covers(stem: Path, claim: Claim, variant: dict[str, int]) -> int:
    elaborate(stem, claim, variant, sources(stem, None), AS_COVERS)
    covers = len(asserted(stem))
    if f"All {covers} outputs are found to be SAT" not in solve(
        stem, claim, f"bmc3 -a -F {DEEPEST_SEARCH}"
    ):
        raise ClaimError(f"{variant}: a cover is out of reach; see {stem}.abc.log")
    return covers


def catch_bug(stem: Path, claim: Claim) -> str:
    elaborate(stem, claim, claim.variants[0], sources(stem, claim.bug), AS_PROOF)
    caught = broken(stem, solve(stem, claim, PROVER))
    if not caught:
        raise ClaimError(f"the planted bug went unnoticed; see {stem}.abc.log")
    return caught


def passes(folder: Path, claim: Claim) -> bool:
    began = time.monotonic()
    assertions = covers = 0
    try:
        for number, variant in enumerate(claim.variants):
            assertions += prove(folder / f"{claim.name}-{number}", claim, variant)
            covers += reach_covers(folder / f"{claim.name}-{number}-covers", claim, variant)
        caught = catch_bug(folder / f"{claim.name}-bug", claim)
    except ClaimError as error:
        print(f"FAILED   {claim.name}: {error}", flush=True)
        return False
    print(
        f"PROVED   {claim.name}: {assertions} assertions, {covers} covers, "
        f"{time.monotonic() - began:.0f} s\n"
        f"         its planted bug breaks {caught}",
        flush=True,
    )
    return True


def main() -> int:
    table = tomllib.loads((FORMAL / "claims.toml").read_text())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("claims", nargs="*", help="by default, all")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    if unknown := set(arguments.claims) - set(table):
        parser.error(f"no claim is called {min(unknown)}; here are {', '.join(table)}")
    claims = [Claim(name, **table[name]) for name in arguments.claims or table]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = sum(pool.map(lambda claim: passes(arguments.folder, claim), claims))
    print(f"{passed} passed, {len(claims) - passed} failed")
    return 0 if passed == len(claims) else 1


if __name__ == "__main__":
    sys.exit(main())
