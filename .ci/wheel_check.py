"""Builds the wheel, installs it away from the checkout, and asks it for a citation."""

import json
import subprocess
import sys
import sysconfig
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def run(folder: Path, *command: str | Path) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def install_wheel(folder: Path) -> Path:
    """Returns the new environment's scripts. It borrows our dependencies, but cannot see the checkout."""
    run(folder, sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT)
    venv.create(folder / "env")
    paths = sysconfig.get_paths("venv", vars={"base": str(folder / "env"), "platbase": str(folder / "env")})
    wheel = next((folder / "dist").glob("*.whl"))
    run(folder, sys.executable, "-m", "pip", "--python", folder / "env", "install", "--no-deps", wheel)
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    return Path(paths["scripts"])


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        scripts = install_wheel(folder)
        origin = run(folder, scripts / "python", "-c", "import citecue; print(citecue.__file__)")
        assert origin.startswith(str(folder)), f"citecue came from {origin}"

        run(folder, scripts / "citecue", "index", "--library", "sample", "--encoder", "english", "--home", "home")
        text = "Residual connections make very deep networks trainable"
        best = json.loads(run(folder, scripts / "citecue", "suggest", text, "--home", "home", "--json"))["suggestions"][
            0
        ]
        assert best["citekey"] == "he2016deep", best
        assert best["confidence"] > 0.5, best

        run(folder, scripts / "citecue", "plugin", "zotero", "--home", "home")
        assert zipfile.is_zipfile(folder / "citecue-zotero.xpi")
        run(folder, scripts / "citecue", "plugin", "libreoffice", "--home", "home")
        assert "META-INF/manifest.xml" in zipfile.ZipFile(folder / "citecue-libreoffice.oxt").namelist()
    print("The wheel works outside the checkout.")


if __name__ == "__main__":
    main()
