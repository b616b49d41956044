"""Windows' Python under wine, with Starledger's dependencies, in a scratch folder that can be used again."""

import shutil
import subprocess
import sys
import threading
import tomllib
from pathlib import PureWindowsPath

from packaging.requirements import Requirement

from tests.support.server import ROOT, Server, environment_for, wait_until

PYTHON_VERSION = "3.12"
WINDOWS = {"sys_platform": "win32", "os_name": "nt", "platform_system": "Windows", "python_version": PYTHON_VERSION}
# wine 8 can load none of these modules. The stand-in for nh3 does not sanitise, so it is for this check alone.
SITECUSTOMIZE = """\
import sys
from unittest.mock import MagicMock
sys.modules["_wmi"] = None
sys.modules["python_calamine"] = MagicMock()
nh3 = sys.modules["nh3"] = MagicMock(clean=lambda html, **options: html)
nh3.Cleaner.return_value = nh3
"""


def windows_path(path):
    return str(PureWindowsPath(f"Z:{path}"))


def dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for requirement in map(Requirement, project["dependencies"]):
        if not requirement.marker or requirement.marker.evaluate(WINDOWS):
            # pip would judge it again, for Linux.
            requirement.marker = None
            yield str(requirement)


class Wine:
    def __init__(self, scratch):
        self.python, self.site, self.prefix = scratch / "python", scratch / "site", scratch / "wine"
        self.variables = {
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
            "WINEPATH": windows_path(self.python / "Library/bin"),
            "PYTHONPATH": windows_path(self.site),
            "LC_ALL": "C.UTF-8",
        }
        self.command = ["wine", self.python / "python.exe", "-u"]

    def __enter__(self):
        self._install_python()
        self._install_dependencies()
        self.prefix.mkdir(exist_ok=True)
        # Started by a later command, wine's own services would hold that command's pipes open.
        for command in ["wineserver", "--persistent=60"], ["wineboot", "--init"], ["winecfg", "-v", "win10"]:
            self._manage(*command)
        return self

    def __exit__(self, *error):
        self._manage("wineserver", "--kill")

    def _manage(self, *command):
        silent = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env=self.environment(""), timeout=300, **silent)

    def _install_python(self):
        if not (self.python / "python.exe").exists():
            create = ["micromamba", "create", "--quiet", "--yes", "--prefix", self.python, "--platform", "win-64"]
            subprocess.run([*create, "--channel", "conda-forge", f"python={PYTHON_VERSION}"], check=True)

    def _install_dependencies(self):
        pins, stamp = ROOT / "constraints.txt", self.site / "installed"
        wanted = "\n".join([*dependencies(), pins.read_text(encoding="utf-8")])
        if not stamp.exists() or stamp.read_text(encoding="utf-8") != wanted:
            shutil.rmtree(self.site, ignore_errors=True)
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--target", self.site]
            wheels = ["--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--only-binary=:all:"]
            subprocess.run([*pip, *wheels, "--constraint", pins, *dependencies()], check=True)
            stamp.write_text(wanted, encoding="utf-8")
        (self.site / "sitecustomize.py").write_text(SITECUSTOMIZE, encoding="utf-8")

    def environment(self, data_dir):
        return environment_for(windows_path(data_dir), **self.variables)

    def run(self, *arguments, data_dir=""):
        """Under wine, all three of Python's standard streams must be pipes."""
        options = {"input": "", "capture_output": True, "text": True, "errors": "replace", "timeout": 300}
        return subprocess.run([*self.command, *arguments], cwd=ROOT, env=self.environment(data_dir), **options)

    def starledger(self, data_dir, *arguments):
        return self.run("manage.py", *arguments, data_dir=data_dir)

    def share(self, folder):
        """The network path at which wine, without any network, shows a local folder."""
        link = self.prefix / "dosdevices/unc/nas/games"
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(folder)
        return PureWindowsPath(r"\\nas\games")


class WineServer(Server):
    def __init__(self, wine, data_dir):
        super().__init__(data_dir)
        self.command = [*wine.command, "manage.py", "serve", "--port", str(self.port)]
        self.environment, self.lines = wine.environment(data_dir), []

    def start(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen(self.command, cwd=self.cwd, env=self.environment, **pipes)
        threading.Thread(target=self._read_output, daemon=True).start()
        wait_until(self._answers, 300)
        return self

    def _read_output(self):
        for line in self.process.stdout:
            self.lines.append(line.decode(errors="replace"))

    @property
    def output(self):
        return "".join(self.lines)
