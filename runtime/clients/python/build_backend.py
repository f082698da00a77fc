"""Builds the package for pip, as PEP 517 lays down: make does the work, and this packs it.

It needs nothing from an index, and writes nothing into the sources. The setting `build`, as in
`pip install --config-settings build=DIR .`, names a folder of make's to reuse.
"""

from __future__ import annotations

import base64
import hashlib
import io
import os
import pathlib
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parents[2]
SOURCES = "LICENSE Makefile README.md pyproject.toml docs examples lang runtime".split()
VERSION = re.findall(r'#define GRUNDY_VERSION "(.*)"',
                     (ROOT / "runtime/include/grundy.h").read_text(encoding="utf-8"))[0]
NAME = f"grundy-{VERSION}"
METADATA = f"""\
Metadata-Version: 2.1
Name: grundy
Version: {VERSION}
Summary: Sprague-Grundy values, winning moves and proved periods of impartial games
License: MIT
Requires-Python: >=3.9
Classifier: Typing :: Typed
Description-Content-Type: text/markdown

""".encode() + (ROOT / "docs/python.md").read_bytes()

# Importing this file has just left it there.
shutil.rmtree(HERE / "__pycache__", ignore_errors=True)


def make_module(build: str) -> bytes:
    make = os.environ.get("MAKE", "make")
    if shutil.which(make) is None:
        sys.exit("grundy needs GNU make and a C compiler: on Debian, install build-essential")
    module = f"{build}/python/_native.abi3.so"
    # As a make of its own it uses every core. Debugging information would be most of the wheel.
    environment = {"CFLAGS": "-O2", **os.environ, "MAKEFLAGS": "", "MAKELEVEL": "0"}
    command = [make, f"BUILD={build}", f"PYTHON={sys.executable}", f"{build}/found/python", module]
    if subprocess.run(command, cwd=ROOT, env=environment, check=False).returncode != 0:
        sys.exit("grundy could not be built; the reason is above. On Debian, all that it needs is\n"
                 "  apt-get install build-essential flex bison libxxhash-dev libjansson-dev "
                 "python3-dev")
    return (ROOT / module).read_bytes()


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"


def build_wheel(wheel_directory: str, config_settings: dict[str, str] | None = None,
                metadata_directory: str | None = None) -> str:
    files = {f"grundy/{path.name}": path.read_bytes()
             for path in sorted((HERE / "grundy").iterdir()) if path.is_file()}
    with tempfile.TemporaryDirectory() as scratch:
        files["grundy/_native.abi3.so"] = make_module((config_settings or {}).get("build", scratch))
    tag = "cp39-abi3-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
    about = f"{NAME}.dist-info"
    files[f"{about}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{about}/METADATA"] = METADATA
    files[f"{about}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: grundy\nRoot-Is-Purelib: false\nTag: {tag}\n".encode())
    record = "".join(record_line(*file) for file in files.items()) + f"{about}/RECORD,,\n"
    files[f"{about}/RECORD"] = record.encode()
    with zipfile.ZipFile(os.path.join(wheel_directory, f"{NAME}-{tag}.whl"), "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return f"{NAME}-{tag}.whl"


def build_sdist(sdist_directory: str, config_settings: dict[str, str] | None = None) -> str:
    with tarfile.open(os.path.join(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
        for source in SOURCES:
            archive.add(ROOT / source, f"{NAME}/{source}",
                        filter=lambda entry: None if "__pycache__" in entry.name else entry)
        about = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        about.size = len(METADATA)
        archive.addfile(about, io.BytesIO(METADATA))
    return f"{NAME}.tar.gz"
