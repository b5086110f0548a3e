"""Installs a conda environment file into a folder, without conda and without root."""

import argparse
import asyncio
import os
from pathlib import Path

import rattler
import yaml


async def install(environment_file: Path, prefix: Path) -> None:
    environment = yaml.safe_load(environment_file.read_text())
    packages = await rattler.solve(
        environment["channels"],
        environment["dependencies"],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(packages, target_prefix=prefix, show_progress=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment_file", type=Path)
    parser.add_argument("prefix", type=Path)
    arguments = parser.parse_args()
    asyncio.run(install(arguments.environment_file, arguments.prefix))
    # rattler's threads can still be calling into Python as it shuts down, which aborts the process.
    os._exit(0)


if __name__ == "__main__":
    main()
