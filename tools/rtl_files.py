"""Where the RTL is, and what its file lists name."""

from pathlib import Path

RTL = Path(__file__).resolve().parent.parent / "rtl"


def listed(name: str | Path, rtl: Path = RTL) -> list[Path]:
    """The sources in a file list, which is named from rtl/ or from a copy of it."""
    file_list = rtl / name
    return [file_list.parent / source for source in file_list.read_text().split()]
