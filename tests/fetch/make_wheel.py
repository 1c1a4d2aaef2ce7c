"""Writes a small wheel laid out like NVIDIA's. Usage: make_wheel.py FOLDER NAME VERSION [LIBCUDNN]"""

import sys
import zipfile
from pathlib import Path


def main(folder: str, name: str, version: str, library: str | None = None) -> None:
    stem = f"{name.replace('-', '_')}-{version}"
    files: dict[str, str | bytes] = {
        f"{stem}.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        f"{stem}.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{stem}.dist-info/RECORD": "",
    }
    if library:
        numbers = dict(zip(("MAJOR", "MINOR", "PATCHLEVEL"), version.split("."), strict=False))
        files[f"nvidia/cudnn/lib/libcudnn.so.{numbers['MAJOR']}"] = Path(library).read_bytes()
        files["nvidia/cudnn/include/cudnn_version.h"] = "".join(f"#define CUDNN_{k} {v}\n" for k, v in numbers.items())
    Path(folder).mkdir(exist_ok=True)
    with zipfile.ZipFile(Path(folder, f"{stem}-py3-none-any.whl"), "w") as wheel:
        for path, contents in files.items():
            wheel.writestr(path, contents)


if __name__ == "__main__":
    main(*sys.argv[1:])
