"""Plots throughput against the number of caches, into docs/pictures/scaling.svg."""

import argparse
import json
import subprocess
from pathlib import Path

import matplotlib.pyplot as plt

ROOT = Path(__file__).resolve().parent.parent
CONFIG = "wide-16"
CACHES = (1, 2, 4, 8, 12, 16)
METRICS = ("quarter_shared", "pair_shared", "half_shared", "all_shared")
CYCLES = 100_000


def write_config(folder: Path) -> None:
    wide = json.loads((ROOT / "configs" / "wide.json").read_text())
    (folder / f"{CONFIG}.json").write_text(json.dumps(wide | {"caches": max(CACHES)}))


def measure(hearth: Path, caches: int) -> dict[str, float]:
    options = [f"--config={CONFIG}", f"--caches={caches}", f"--cycles={CYCLES}", "--json"]
    summary = json.loads(
        subprocess.check_output([hearth, "bench", *METRICS, *options]).splitlines()[-1]
    )
    rates = {metric: round(summary[metric], 2) for metric in METRICS}
    print(caches, rates, flush=True)
    return rates


def plot(folder: Path) -> None:
    rates = [measure(folder / "hearth", caches) for caches in CACHES]
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "hearth"})
    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    for metric in METRICS:
        axes.plot(CACHES, [each[metric] for each in rates], marker="o", label=metric)
    axes.set(
        xlabel="caches",
        ylabel="accesses per cycle, all caches together",
        xticks=CACHES,
        ylim=(0, None),
    )
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(
        ROOT / "docs" / "pictures" / "scaling.svg", metadata={"Date": None, "Creator": None}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("write-config", "plot"))
    parser.add_argument("folder", type=Path, help="the build's")
    arguments = parser.parse_args()
    (plot if arguments.step == "plot" else write_config)(arguments.folder)


if __name__ == "__main__":
    main()
