#!/usr/bin/python3
"""Makes the built-in fonts from Debian's fonts-inter and fonts-jetbrains-mono. Needs python3-fonttools."""

from pathlib import Path

from fontTools import subset  # type: ignore[import-not-found, import-untyped, unused-ignore]
from fontTools.ttLib import TTFont  # type: ignore[import-not-found, import-untyped, unused-ignore]

LATIN = "20-7e,a0-17f,2010-2015,2018-201e,2022,2026,202f,2039,203a,20ac,2122,2190-2194,2212,2248,2264,2265,fffd"
GREEK_AND_CYRILLIC = "391-3c9,400-45f,490,491"
FONTS = [
    ("opentype/inter/Inter-Regular.otf", "sans.otf", "gpuvet Sans", "Regular"),
    ("opentype/inter/Inter-SemiBold.otf", "sans-semibold.otf", "gpuvet Sans", "SemiBold"),
    ("truetype/jetbrains-mono/JetBrainsMono-Regular.ttf", "mono.ttf", "gpuvet Mono", "Regular"),
]


def make(source: str, target: str, family: str, style: str) -> None:
    font = TTFont(Path("/usr/share/fonts") / source, recalcTimestamp=False)
    # No ligatures: a command must look as it is typed.
    options = subset.Options(layout_features=["kern"], name_IDs=[0, 13, 14], hinting=False, notdef_outline=True)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(f"{LATIN},{GREEK_AND_CYRILLIC}"))
    subsetter.subset(font)
    # A name of its own keeps the subset from standing in for an installed, complete copy.
    postscript_name = f"{family.replace(' ', '')}-{style}"
    for name_id, name in {1: family, 2: style, 3: postscript_name, 4: f"{family} {style}", 6: postscript_name}.items():
        font["name"].setName(name, name_id, 3, 1, 0x409)
    font.save(Path(__file__).with_name(target))


if __name__ == "__main__":
    for entry in FONTS:
        make(*entry)
