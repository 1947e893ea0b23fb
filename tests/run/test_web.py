"""Canned replies for `requests` and `urllib`."""

from dataclasses import replace

import pytest

from grader.judge.doubts import doubt_of_code, doubt_of_outcomes
from grader.run.request import Limits, Reply, Request
from grader.run.session import Session
from tests.run.running import program

WEB = (
    Reply("city=São Paulo", 200, '{"sky": "☀"}'),
    Reply("weather.example/gone", 404, "No such page"),
    Reply("down.invalid", 0, ""),
    Reply("weather.example", 200, '{"sky": "rain"}'),
)
NO_SOCKETS = "import sys\nsys.addaudithook(lambda event, _: event.startswith('socket.') and print(event))\n"


def run(code, web=WEB, requires=("requests",)):
    """The run, which plain Python repeats, and any doubt that a failure of it would raise."""
    with Session(built := replace(program(NO_SOCKETS + code), requires=requires)) as session:
        game = session.run(Request(web=web))
        assert not session.plain_python_differs(game)
    return game, doubt_of_outcomes(game.outcomes, built) or doubt_of_code(built)


@pytest.mark.parametrize("requires", [("requests",), ()])
def test_requests_gives_real_responses(requires):
    code = """
import requests
reply = requests.get("https://weather.example/now", params={"city": "São Paulo"}, timeout=5)
print(type(reply) is requests.Response, reply.json(), reply.headers["content-type"], reply.url)
with requests.Session() as session:
    print(session.post("http://weather.example", json={}).text, session.head("http://weather.example").text)
reply = requests.request("GET", "https://weather.example/gone", stream=True)
print(reply.status_code, reply.ok, list(reply.iter_lines()))
reply.raise_for_status()
"""
    game, doubt = run(code, requires=requires)
    assert game.text.splitlines() == [
        "True {'sky': '☀'} application/json; charset=utf-8 https://weather.example/now?city=S%C3%A3o+Paulo",
        '{"sky": "rain"} ',
        "404 False [b'No such page']",
    ]
    assert (game.ending.error, game.ending.message[:27], doubt) == ("HTTPError", "404 Client Error: Not Found", None)


def test_urllib_gives_usual_responses_and_errors():
    code = """
import json, urllib.error
from urllib.request import Request, urlopen
with urlopen(Request("https://weather.example/now", b"data", {"Accept": "*/*"}), timeout=5) as reply:
    print(reply.status, json.load(reply), reply.headers.get_content_charset(), reply.url)
try:
    urlopen("http://weather.example/gone")
except urllib.error.HTTPError as error:
    print(error.code, error.read())
urlopen("http://weather.example/two words")
"""
    game, doubt = run(code)
    assert game.text == "200 {'sky': 'rain'} utf-8 https://weather.example/now\n404 b'No such page'\n"
    assert (game.ending.error, doubt) == ("InvalidURL", None)


@pytest.mark.parametrize(
    ("get", "error"),
    [("from requests import get", "ConnectionError"), ("from urllib.request import urlopen as get", "URLError")],
)
def test_a_failed_connection_is_the_programs_to_handle_unless_the_address_has_no_reply(get, error):
    game, doubt = run(f"{get}\nget('https://down.invalid')")
    assert (game.text, game.ending.error, doubt) == ("", error, None)
    game, doubt = run(f"{get}\ntry: get('https://other.invalid')\nexcept OSError as error: print(type(error).__name__)")
    assert (game.text, "no reply" in doubt.why) == (f"{error}\n", True)
    game, doubt = run(f"{get}\nget('https://other.invalid')", (Reply("", 200, ""),))
    assert (game.ending.kind, doubt) == ("exited", None)


def test_a_submodule_that_was_not_imported_is_missing_as_under_plain_python():
    assert run("import urllib\nurllib.request.urlopen('https://weather.example')")[0].ending.error == "AttributeError"


def test_a_program_that_tries_again_for_ever_is_never_cut_short_before_its_request():
    code = "from urllib.request import urlopen\nwhile True:\n try: urlopen('http://a.invalid')\n except OSError: pass"
    with Session(program(code), Limits(cpu_seconds=0.1)) as session:
        games = session.run_many([Request(args=(str(number),)) for number in range(5)])
    assert [bool(game.outcomes[0].withheld) for game in games] == [True] * 5
