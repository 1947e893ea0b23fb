"""Getting packages through npm and pip, with whatever registry and proxy the user has set for them."""

import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha512
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.errors import UserError
from grader.web.pins import PYTHON, Package, Wheel

Files = dict[str, bytes]

_SECONDS = 600
_NO_NETWORK = re.compile(r"Retrying|Connection\w*Error|ProxyError|SSLError|timed out|ENOTFOUND|EAI_AGAIN|ECONN|ETIMED")
_NO_WHEEL = re.compile(r"No matching distribution|ResolutionImpossible")


class NoWheel(UserError):
    """The index has no build that a browser can use."""


def program(name: str) -> str:
    """The path of node or npm."""
    if path := shutil.which(name):
        return path
    raise UserError(f"The web export needs `{name}`, which is not on PATH. Install Node.js 20 or later, with its npm.")


def run(command: Sequence[str], folder: str) -> str | None:
    """What it complained of, or None if it succeeded."""
    try:
        done = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=_SECONDS
        )
    except subprocess.TimeoutExpired:
        return "timed out"
    return done.stderr.strip() or f"exit code {done.returncode}" if done.returncode else None


def npm_files(package: Package) -> Files:
    with TemporaryDirectory() as folder:
        options = ["--ignore-scripts", "--fetch-retries=1", "--fetch-retry-mintimeout=1000", "--loglevel=error"]
        if complaint := run([program("npm"), "pack", package.name, *options], folder):
            raise UserError(_why_not("npm", package.name, complaint, complaint.splitlines()[0]))
        content = next(Path(folder).glob("*.tgz")).read_bytes()
    if f"sha512-{b64encode(sha512(content).digest()).decode()}" != package.integrity:
        raise UserError(_altered("npm", package.name))
    with tarfile.open(fileobj=BytesIO(content)) as archive:
        members = ((member.name, archive.extractfile(member)) for member in archive)
        return {name.removeprefix("package/"): file.read() for name, file in members if file}


def pinned_files(wheels: Sequence[Wheel], platform: str) -> Files:
    lines = [f"{wheel.name} --hash=sha256:{wheel.sha256}" for wheel in wheels]
    return _wheel_files(lines, platform, "--no-deps", "--require-hashes")


def required_files(requirements: Sequence[str], platform: str) -> Files:
    """These with all that they depend on. pip checks each against the digest that its index gives."""
    return _wheel_files(requirements, platform)


def zip_files(content: bytes) -> Files:
    with zipfile.ZipFile(BytesIO(content)) as archive:
        return {each.filename: archive.read(each) for each in archive.infolist() if not each.is_dir()}


def _wheel_files(lines: Sequence[str], platform: str, *options: str) -> Files:
    with TemporaryDirectory() as folder:
        Path(folder, "wanted.txt").write_text("\n".join(lines), encoding="utf-8")
        target = ["--only-binary=:all:", f"--python-version={PYTHON}", f"--platform={platform}"]
        command = [*_pip(), "download", "--requirement=wanted.txt", "--retries=1", "--no-input", *target, *options]
        if complaint := run([*command, "--disable-pip-version-check"], folder):
            names = ", ".join(line.split()[0] for line in lines)
            if "DO NOT MATCH THE HASHES" in complaint:
                raise UserError(_altered("pip", names))
            is_lacking = _NO_WHEEL.search(complaint) and not _NO_NETWORK.search(complaint)
            raise (NoWheel if is_lacking else UserError)(_why_not("pip", names, complaint, complaint.splitlines()[-1]))
        wheels = [zip_files(path.read_bytes()) for path in sorted(Path(folder).glob("*.whl"))]
    return {name: content for wheel in wheels for name, content in wheel.items()}


def _pip() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if path := shutil.which("pip3") or shutil.which("pip"):
        return [path]
    raise UserError("The web export needs `pip`, which is neither in this environment nor on PATH. Install it.")


def _why_not(client: str, names: str, complaint: str, gist: str) -> str:
    if _NO_NETWORK.search(complaint):
        return f"{client} could not reach its registry for {names}. Connect and try again; later exports use the cache."
    return f"{client} could not fetch {names}: {gist}"


def _altered(client: str, names: str) -> str:
    return (
        f"What {client} fetched for {names} does not have the expected digest, so it was not used. Check your registry."
    )
