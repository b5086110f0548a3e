"""libFuzzer's entry to the reader of configurations. Anything but a ConfigError is a fault."""

import contextlib
import os
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports():
    from rtl_parameters import ConfigError, packed_config, read_config

FILE = Path(f"/proc/self/fd/{os.memfd_create('input')}")


def read(data):
    FILE.write_bytes(data)
    with contextlib.suppress(ConfigError):
        packed_config(read_config(FILE))


atheris.Setup(sys.argv, read)
atheris.Fuzz()
