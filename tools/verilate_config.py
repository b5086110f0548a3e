"""Verilates the four benches of one configuration into two C++ files.

fast.cpp has the code that runs every cycle, and registers the configuration with the harness.
slow.cpp has set-up and tracing, which are large and not worth optimising.
"""

import argparse
import hashlib
import re
import shutil
import subprocess
import sys
from os.path import relpath
from pathlib import Path

from config_limits import read_checked_config
from rtl_files import listed
from rtl_parameters import ConfigError, Settings, parameters

ROOT = Path(__file__).resolve().parent.parent
BENCHES = ROOT / "sim" / "harness" / "bench"
PARTS = ["cache", "io", "home", "top"]  # in the order of hearth::Part
OPTIONS = [
    *["--cc", "-O3", "--assert", "--trace-fst", "--timescale", "1ns/1ns", "--output-split", "0"],
    *["--x-assign", "unique", "--x-initial", "unique", "--unroll-count", "4096"],
    "--no-trace-params",
]
# A compiler's time grows faster than a function's length, and hearth_top's is very long.
TOP_OPTIONS = ["--output-split-cfuncs", "4000"]


def rising_edge(folder: Path, prefix: str) -> str:
    """A function that runs a bench's clocked logic, which all hangs on one edge of one clock."""
    code = "".join(path.read_text() for path in sorted(folder.glob(f"{prefix}___024root*.cpp")))
    triggers = set(re.findall(r"\((\w+) & vlSelfRef.__VnbaTriggered\[(\w+)\]", code))
    if triggers == {("1ULL", "0U")}:
        body = f"model.rootp->__VnbaTriggered[0] = 1; {prefix}___024root___eval_nba(model.rootp);"
    else:  # another Verilator, with another scheduler
        body = "model.clk_i = 0; model.eval(); model.clk_i = 1; model.eval();"
    return f"static void {prefix}_edge({prefix}& model) {{ {body} }}\n"


def digest(rtl: Path, settings: Settings) -> str:
    text = repr(settings) + "".join(source.read_text() for source in listed("hearth.f", rtl))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def registration(
    name: str, prefixes: list[str], settings: Settings, design: str, *, coverage: bool
) -> str:
    fields = "".join(f"  kit.config.{key} = {int(value)};\n" for key, value in settings.items())
    fields += f'  kit.digest = "{design}";\n'
    fields += "  kit.finish = hearth::write_line_coverage;\n" if coverage else ""
    makers = ", ".join(f"hearth::VerilatedDesign<{each}, {each}_edge>::make" for each in prefixes)
    return (
        f'#include "harness/{"line_coverage" if coverage else "design"}.hpp"\n'
        "static const bool registered = [] {\n  hearth::DesignKit kit;\n"
        f'  kit.config.name = "{name}";\n{fields}  kit.makers = {{{makers}}};\n'
        "  return hearth::register_kit(kit);\n}();\n"
    )


def unity(folder: Path, prefixes: list[str], *, slow: bool) -> str:
    """Several models as one file, because Verilator's headers take seconds to compile."""
    lines = []
    for prefix in prefixes:
        # Each model has a guard and a static function of the same name.
        lines += [
            "#undef VL_PCH_INCLUDED",
            "#undef trace_init",
            f"#define trace_init {prefix}_init",
        ]
        for path in sorted(folder.glob(f"{prefix}*.cpp")):
            if bool(re.search("__Slow|__Trace|__Syms", path.name)) == slow:
                lines.append(f'#include "{path.name}"')
    return "\n".join(lines) + "\n"


def verilate(verilator: str, config: Path, rtl: Path, folder: Path, *, coverage: bool) -> None:
    if not re.fullmatch(r"[A-Za-z0-9_.+-]+", config.stem):
        raise ConfigError(f"{config}: a name may have letters, digits and _ . + - only")
    settings = read_checked_config(config, verilator)
    command = [verilator, *(f"-G{name}={value}" for name, value in parameters(settings).items())]

    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    identifier = re.sub(r"[^A-Za-z0-9]", lambda match: f"x{ord(match[0]):x}", config.stem)
    prefixes = [f"V{identifier}_{part}" for part in PARTS]
    for part, prefix in zip(PARTS, prefixes, strict=True):
        top = f"hearth_bench_{part}"
        sources = [ROOT / "sim" / "check" / "observed.vlt", BENCHES / "bench.vlt"]
        sources += [*listed("hearth.f", rtl), BENCHES / f"{top}.sv"]
        output = ["--top-module", top, "--prefix", prefix, "--Mdir", str(folder.resolve())]
        options = [*OPTIONS, *(TOP_OPTIONS if part == "top" else []), f"-I{relpath(BENCHES, ROOT)}"]
        options += ["--coverage-line"] if coverage else []
        # Relative paths keep the checkout's place out of the C++, and so let ccache share it.
        subprocess.run(
            [*command, *options, *output, *(relpath(source, ROOT) for source in sources)],
            cwd=ROOT,
            check=True,
            stdout=subprocess.DEVNULL,
        )
    fast = unity(folder, prefixes, slow=False)
    fast += "".join(rising_edge(folder, prefix) for prefix in prefixes)
    fast += registration(config.stem, prefixes, settings, digest(rtl, settings), coverage=coverage)
    (folder / "fast.cpp").write_text(fast)
    (folder / "slow.cpp").write_text(unity(folder, prefixes, slow=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("verilator")
    parser.add_argument("config", type=Path)
    parser.add_argument("rtl", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--coverage", action="store_true")
    arguments = parser.parse_args()
    try:
        verilate(
            arguments.verilator,
            arguments.config,
            arguments.rtl,
            arguments.folder,
            coverage=arguments.coverage,
        )
    except ConfigError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)


if __name__ == "__main__":
    main()
