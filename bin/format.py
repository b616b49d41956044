"""Format Python, templates, style sheets and scripts. Start it with `bin/format`."""

import argparse
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def commands() -> list[list[str]]:
    templates = sorted(str(path.relative_to(ROOT)) for path in (ROOT / "templates").rglob("*.html"))
    return [
        ["ruff", "format", "."],
        # These two tidy tags and indent. Neither breaks a line, which could put a space into a sentence.
        ["djade", "--target-version", "5.2", *templates],
        ["djhtml", "--tabwidth", "2", "templates"],
        ["deno", "fmt", "--no-config", "--line-width", "120", "static/css", "static/js"],
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="bin/format", description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if anything would change")
    check = parser.parse_args().check
    tools = Path(sysconfig.get_path("scripts"))
    environment = os.environ | {"DENO_NO_UPDATE_CHECK": "1"}
    failed = []
    for tool, *arguments in commands():
        command = [str(tools / tool), *arguments, *(["--check"] if check else [])]
        status = subprocess.call(command, cwd=ROOT, env=environment)
        if status and tool == "djade" and not check:
            # It also fails for having changed a file, which a second run does not.
            status = subprocess.call(command, cwd=ROOT, env=environment)
        if status:
            failed.append(tool)
    if failed:
        sys.exit(f"Not passed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
