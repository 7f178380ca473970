"""Installs CiteCue away from the checkout, from its wheel and from a git URL, and asks each install for a citation."""

import json
import subprocess
import sys
import sysconfig
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("citecue", "citecue_indexer", "citecue_core")


def run(folder: Path, *command: str | Path) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def install(requirement: str, folder: Path) -> Path:
    """Returns the scripts of a new environment, which borrows our dependencies but cannot see the checkout."""
    venv.create(folder / "env")
    paths = sysconfig.get_paths("venv", vars={"base": str(folder / "env"), "platbase": str(folder / "env")})
    run(folder, sys.executable, "-m", "pip", "--python", folder / "env", "install", "--no-deps", requirement)
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    return Path(paths["scripts"])


def use(scripts: Path, folder: Path) -> None:
    for package in PACKAGES:
        origin = run(folder, scripts / "python", "-c", f"import {package}; print({package}.__file__)")
        assert origin.startswith(str(folder)), f"{package} came from {origin}"

    def citecue(*arguments: str) -> str:
        return run(folder, scripts / "citecue", *arguments, "--home", "home")

    citecue("index", "--library", "sample", "--encoder", "english", "--judge", "off")
    claim = "Residual connections make very deep networks trainable [?]."
    best = json.loads(citecue("suggest", claim, "--json"))["suggestions"][0]
    assert best["citekey"] == "he2016deep", best
    assert best["confidence"] > 0.5, best

    (folder / "paper.md").write_text(claim, encoding="utf-8")
    checked = json.loads(citecue("check", "paper.md", "--json"))
    assert checked["findings"][0]["suggestions"][0]["citekey"] == "he2016deep", checked
    assert checked["notices"] == [], checked

    citecue("plugin", "zotero")
    assert zipfile.is_zipfile(folder / "citecue-zotero.xpi")
    citecue("plugin", "libreoffice")
    assert "META-INF/manifest.xml" in zipfile.ZipFile(folder / "citecue-libreoffice.oxt").namelist()


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        run(scratch, sys.executable, "-m", "build", "--outdir", scratch / "dist", ROOT)
        # The git URL gives the last commit, without any change that is not committed.
        requirements = {"wheel": str(next(scratch.glob("dist/*.whl"))), "git": f"git+{ROOT.as_uri()}"}
        for source, requirement in requirements.items():
            folder = scratch / source
            use(install(requirement, folder), folder)
            print(f"The {source} install works outside the checkout.")


if __name__ == "__main__":
    main()
