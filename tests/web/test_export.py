"""`playgrade export web`, as an instructor meets it."""

import gzip
import os
import re
import shutil
import socket
from base64 import b64decode

import pytest

from grader.errors import UserError
from grader.web import clients, pins
from tests.authoring.making import write
from tests.web.driving import Student, serving

RUBRIC = """\
format: 1
title: Sizes
requires: [pillow, requests]
parts:
  bits:
    file: bits.py
    checks:
      shows: {use: compare.program, points: 1, inputs: [{int: [1, 9]}]}
  picture:
    file: picture.py
    checks:
      shows: {use: compare.program, points: 1, inputs: [{int: [1, 9]}]}
  plain:
    file: plain.py
    checks:
      shows: {use: compare.program, points: 1, inputs: [{int: [1, 9]}]}
      unseen: {use: dialogue.script, points: 1, hidden: true, type: [31415926], ends: true}
"""
SOLUTIONS = {
    "bits.py": "import struct\nprint(int(input()) * struct.calcsize('P'))\n",
    "picture.py": "from PIL import Image\nprint(Image.new('L', (int(input()), 2)).width)\n",
    "plain.py": "import requests\nonly_the_reference = int(input())\nprint(only_the_reference * requests.codes.ok)\n",
}


def test_checks_that_a_browser_cannot_make_are_named_and_fail_nobody(export, page, tmp_path):
    (tmp_path / "sizes/reference").mkdir(parents=True)
    (tmp_path / "sizes/assignment.yaml").write_text(RUBRIC)
    (tmp_path / "sizes/handout.md").write_text("![A dot](my%20dot.svg) [Data](data.csv) ![](../other.svg)")
    for path in ("sizes/my dot.svg", "other.svg"):
        (tmp_path / path).write_text('<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>')
    for name, text in SOLUTIONS.items():
        (tmp_path / "sizes/reference" / name).write_text(text)
    (site := tmp_path / "site").mkdir()
    for name in ("CNAME", "playgrade-older-0.bin"):
        (site / name).touch()

    said = export(tmp_path / "sizes", site)
    assert "for bits.shows. The reference solution" in said
    assert "for picture.shows. The browser lacks pillow." in said
    assert "plain.shows" not in said
    assert "of the handout: data.csv, ../other.svg" in said
    assert [(site / name).exists() for name in ("CNAME", "playgrade-older-0.bin")] == [True, False]
    embedded = re.findall(r"octet-stream;base64,([\w+/=]+)", (site / "index.html").read_text())
    packs = [*map(b64decode, embedded), *(path.read_bytes() for path in site.glob("*.bin"))]
    everything = b"".join([*map(gzip.decompress, packs), (site / "index.html").read_bytes()])
    assert b"compare.program, points" in everything.replace(b"\n        ", b", ")
    assert b"only_the_reference" not in everything
    assert b"type: [31415926]" not in everything and b"unseen:" not in everything

    with serving(site) as server:
        student = Student(page, server.address)
        assert "cannot make these checks: bits.shows, picture.shows" in page.inner_text("#reading")
        assert page.get_by_alt_text("A dot").evaluate("picture => picture.naturalWidth") == 7
        assert student.give(SOLUTIONS) == 1
        assert page.locator(".badge").all_text_contents() == ["review", "review", "passed"]


def test_the_download_is_within_its_limit(project1):
    assert sum(path.stat().st_size for path in project1.iterdir()) <= 12_000_000


def test_another_page_is_not_replaced(playgrade, tmp_path):
    (tmp_path / "index.html").write_text("The course's home page")
    done = playgrade("export", "web", "project1", "--out", tmp_path)
    assert (done.returncode, (tmp_path / "index.html").read_text()) == (2, "The course's home page")
    assert "Choose another --out" in done.stderr


@pytest.mark.parametrize("out", [".", "sizes", "sizes/template/site", "site.zip"])
def test_a_place_that_would_publish_the_reference_is_refused(out, playgrade, tmp_path):
    files = {"assignment.yaml": RUBRIC.replace("requires", "# requires")}
    write(tmp_path / "sizes", files | {f"reference/{name}": text for name, text in SOLUTIONS.items()})
    done = playgrade("export", "web", "./sizes", "--out", out, cwd=tmp_path)
    assert done.returncode == 2 and ("Choose another --out" in done.stderr or "names a zip" in done.stderr)
    assert not list(tmp_path.rglob("index.html"))


@pytest.mark.parametrize(("lacking", "words"), [("client", "needs `npm`"), ("network", "could not reach its registry")])
def test_no_client_or_no_network_gets_one_line(lacking, words, playgrade, tmp_path):
    if not shutil.which("npm"):
        pytest.skip("needs npm")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        registry = {
            "npm_config_registry": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "npm_config_noproxy": "127.0.0.1",
        }
        changes = {"PATH": str(tmp_path)} if lacking == "client" else registry
        caches = {"PLAYGRADE_CACHE": str(tmp_path / "cache"), "npm_config_cache": str(tmp_path / "npm")}
        done = playgrade("export", "web", "project1", "--out", tmp_path / "site", env=os.environ | caches | changes)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert words in done.stderr
    assert not (tmp_path / "site").exists()


def test_a_package_with_another_digest_is_refused(export):
    with pytest.raises(UserError, match="expected digest"):
        clients.npm_files(pins.EDITOR._replace(integrity=pins.PYODIDE.integrity))
    with pytest.raises(UserError, match="expected digest"):
        clients.pinned_files([pins.PYTEST[0]._replace(sha256="0" * 64)], pins.PLATFORM)
