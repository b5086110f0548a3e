"""Runs traffic on RTL that Verilator has instrumented, and lists the branches that never ran."""

import argparse
import os
import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RUNS = [
    ["random", f"--config={config}", f"--network={network}", "--profile=all-ops", "--ops=20000"]
    for config in ("msi", "tiny", "wide")
    for network in ("hostile", "rtl")
]
RUNS.append(["run", "--json", str(ROOT / "tb" / "scripts" / "operations" / "recall.hearth")])


def counts_in(folder: Path) -> Counter[tuple[str, int, str]]:
    """A point counts over all configurations and instances."""
    counts: Counter[tuple[str, int, str]] = Counter()
    for file in folder.glob("*.dat"):
        for row in file.read_text().splitlines()[1:]:
            point, count = row.removeprefix("C '").rsplit("' ", 1)
            fields = dict(field.split("\x02") for field in point.split("\x01")[1:])
            if fields["f"].startswith("rtl/"):
                counts[fields["f"], int(fields["l"]), fields["o"]] += int(count)
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hearth", type=Path, help="built with --coverage-line")
    parser.add_argument("folder", type=Path, help="for Verilator's counts; it is emptied")
    arguments = parser.parse_args()
    hearth, folder = arguments.hearth.resolve(), arguments.folder
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(lambda run: subprocess.check_output([hearth, *run], cwd=folder), RUNS))
    counts = counts_in(folder)
    missed = sorted(point for point, count in counts.items() if count == 0)
    for file, line, kind in missed:
        print(f"{file}:{line}: {kind}: {(ROOT / file).read_text().splitlines()[line - 1].strip()}")
    print(f"{len(counts) - len(missed)} of {len(counts)} blocks and branches ran")
    return 0 if counts else 1


if __name__ == "__main__":
    sys.exit(main())
