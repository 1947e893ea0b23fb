"""The real `playgrade review`, worked over HTTP as its pages work it."""

import html
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, build_opener

from tests.conftest import ROOT


class Desk:
    def __init__(self, url):
        self.url = url

    def send(self, path, form=None):
        """GET, or POST if there is a form. A status of 400 or more raises."""
        body = None if form is None else urlencode(form).encode()
        with build_opener(ProxyHandler({})).open(urljoin(self.url, path), body, timeout=60) as response:
            return response.read().decode()

    def link(self, path, kind):
        """What follows /KIND/ in the first such link of a page."""
        return re.search(rf'/{kind}/([^"?#]+)', self.send(path))[1]

    def submit(self, path, **typed):
        hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.send(path))
        return self.send(path, {name: html.unescape(value) for name, value in hidden} | typed)


@contextmanager
def open_desk(out, by="Sample TA 3"):
    command = [sys.executable, ROOT / "grade.py", "review", out, "--no-browser", "--by", by]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Desk(re.search(r"http://\S+", process.stdout.readline())[0])
        finally:
            process.terminate()
            process.communicate(timeout=60)
    assert process.returncode == 0
