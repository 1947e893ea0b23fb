"""The package as students get it: installed outside the checkout, from a wheel or from a git URL."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest

from tests.conftest import ROOT


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True, **options).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    for name in ("assignments", "grader", "reference", "student_template"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("LICENSE", "README.md", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    run("git", "init", "-q", cwd=folder)
    run("git", "add", "-A", cwd=folder)
    run("git", "-c", "user.name=Sample", "-c", "user.email=sample@example.org", "commit", "-qm", "Copy", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", "-w", folder, repository)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_no_reference_and_no_sample(wheel):
    with zipfile.ZipFile(wheel) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
    assert "grader/builtin/assignments/project1/assignment.yaml" in contents
    assert [name for name in contents if "/samples/" in name or "builtin/reference" in name] == []
    solutions = {path.read_bytes() for path in ROOT.glob("reference/*/*") if path.is_file()}
    solutions.remove((ROOT / "reference/parking/parking.py").read_bytes())  # students get it, and write its tests
    assert solutions.isdisjoint(contents.values())


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_grades_outside_the_checkout(source, wheel, repository, tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    python = tmp_path / "env/bin/python"
    # The dependencies are borrowed from this environment, whose own copy of Playgrade a plain path does not bring in.
    (next(tmp_path.glob("env/lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    target = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    run(python, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--ignore-installed", target)
    assert str(tmp_path) in run(python, "-c", "import grader; print(grader.__file__)", cwd=tmp_path)

    command = tmp_path / "env/bin/playgrade"
    run(command, "start", "project1", "work", cwd=tmp_path)
    assert (tmp_path / "work/part1.py").is_file()
    shutil.copytree(ROOT / "reference/project1", tmp_path / "work", dirs_exist_ok=True)
    assert json.loads(run(command, "check", "project1", "--json", cwd=tmp_path / "work"))["score"] == 100
