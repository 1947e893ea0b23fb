"""Three desks, two of them on one folder and under one login, against a model of the rule for upload.csv.

A number reaches upload.csv only if the grader or a named person gave it, and everybody else is named with the reason.
In the model, a choice counts until it is undone, or until somebody who had seen it makes another.
So does a lesson, which changes a waiting check once all agree on it and those very files were graded with it.
"""

import shutil
import tempfile
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from grader.classroom.decisions import Decisions
from grader.desk.merging import merge
from tests.conftest import EXAMPLES
from tests.desk.made_up import TAUGHT, MadeUpClass, Seat, result_of

KINDS = {"a": "colon", "b": "swap", "c": "swap", "d": "odd"}
LESSON = "the wording", ""  # the place of a choice that is no student's
AUTOMATIC, WAITS = "automatic", None
desks, folders, students = st.integers(0, 2), st.integers(0, 1), st.sampled_from(list(KINDS))
places = st.sampled_from([("a", 0), ("a", 1), ("b", 1), ("d", 1)])  # few, so that people meet on them
entries = st.sampled_from(["4", "restore", "0", "accept", "6.555", "+2", "", "accept all"])
group_entries = st.sampled_from(["+2", "5", ""])
meanings = st.sampled_from([*TAUGHT, "withdraw"])


@dataclass(eq=False)
class Action:
    choices: dict  # by student and check: the files, and a share of the check's points or AUTOMATIC
    saw: dict  # by student and check too
    group: bool = False
    number: int = field(default_factory=count().__next__)


@dataclass
class Folder:
    course: MadeUpClass
    actions: set = field(default_factory=set)
    undone: set = field(default_factory=set)
    regraded: set = field(default_factory=set)  # each student with what their result depended on, and the meaning

    def meaning(self):
        said = {action.choices[LESSON] for action in self.counting(*LESSON)}
        return said.pop() if len(said) == 1 else None

    def kind(self, student):
        kind, meaning = self.course.kinds[student], self.meaning()
        return TAUGHT[meaning] if (student, self.course.basis(student), meaning) in self.regraded else kind

    def counting(self, student, check):
        place = student, check
        made = {action for action in self.actions if place in action.choices}
        seen = {earlier for action in made - self.undone for earlier in action.saw[place] & made}
        while more := {earlier for action in seen for earlier in action.saw[place] & made} - seen:
            seen |= more
        return sorted(made - self.undone - seen, key=lambda action: action.number)

    def chosen(self, student, check):
        """Each different choice of points for the student's present files."""
        automatic = next(one for one in result_of(self.kind(student), self.course.rubric).checks if one.id == check)
        choices = [action.choices[student, check] for action in self.counting(student, check)]
        shares = [share for files, share in choices if files == self.course.files[student]]
        chosen = {automatic.score if share == AUTOMATIC else round(share * automatic.max_score, 4) for share in shares}
        return chosen or {automatic.score}

    def score(self, student, check):
        chosen = self.chosen(student, check)
        return chosen.pop() if len(chosen) == 1 else WAITS

    def given(self, student, check):
        return [a for a in self.counting(student, check) if a.choices[student, check][1] != AUTOMATIC]

    def total(self, student):
        gone = {check for action in self.actions for _, check in action.choices} - {*self.course.rubric, LESSON[1]}
        scores = [self.score(student, check) for check in self.course.rubric]
        return WAITS if WAITS in scores or any(self.given(student, check) for check in gone) else sum(scores)


class TwoFolders(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.top = Path(tempfile.mkdtemp())
        self.folders = [Folder(MadeUpClass(self.top / name, **KINDS)) for name in ("here", "copy")]
        self.seats = [Seat(self.folder(desk).course.out, "ta") for desk in range(3)]
        self.own = [[], [], []]
        self.tabs = []  # pages that were opened and not yet sent

    def folder(self, desk):
        return self.folders[desk // 2]

    def scope(self, desk, page):
        return [list(self.folder(desk).course.rubric)[int(at)] for at in page.fields["scope"].split("_")]

    def note(self, desk, saw, choices, group=False):
        folder = self.folder(desk)
        choices = {place: (folder.course.files[place[0]], share) for place, share in choices.items()}
        self.add(desk, Action(choices, dict.fromkeys(choices, saw - folder.undone), group))

    def add(self, desk, action):
        self.folder(desk).actions.add(action)
        self.own[desk].append(action)

    def written(self, desk):
        """The shares in a desk's latest entry. The model leaves it to the desk how a figure is shared."""
        latest = self.seats[desk].desk.author.latest_entry
        (entry,) = (entry for entry in Decisions.load(self.folder(desk).course.out).actions() if entry.id == latest)
        return {(r.student, r.check): r.score / r.max_score for r in entry.rulings if r.score is not None}

    def open(self, desk, page, send):
        saw = frozenset(self.folder(desk).actions)
        self.tabs.append(lambda: send(page, saw))

    @precondition(lambda self: self.tabs)
    @rule(which=st.integers(0, 3))
    def send_an_earlier_page(self, which):
        self.tabs.pop(which % len(self.tabs))()

    @rule(place=places, moves=st.lists(st.tuples(desks, entries, st.booleans()), min_size=2, max_size=5))
    def crowd_one_check(self, place, moves):
        earlier = len(self.tabs)
        for desk, typed, later in moves:
            self.decide(desk, place, typed, partial=False, later=later)
        while len(self.tabs) > earlier:
            self.tabs.pop()()

    @rule(first=group_entries, second=group_entries, everyone=st.booleans())
    def decide_for_a_group_at_once(self, first, second, everyone):
        earlier = len(self.tabs)
        self.decide_for_a_group(0, first, everyone, later=True)
        self.decide_for_a_group(1, second, everyone, later=False)
        if len(self.tabs) > earlier:
            self.tabs.pop()()

    @rule(desk=desks, place=places, typed=entries, partial=st.booleans(), later=st.booleans())
    def decide(self, desk, place, typed, partial, later):
        folder, student = self.folder(desk), place[0]
        rubric, check = folder.course.rubric, list(folder.course.rubric)[place[1]]
        page = self.seats[desk].check(student, check, "blocked" if partial and self.has_blocked(desk) else "")
        scope = self.scope(desk, page)

        def send(page, saw):
            before = [folder.score(student, id) for id in scope if id in folder.course.rubric]
            by_hand = {id for id in folder.course.rubric if self.is_by_hand(folder, student, id, saw)}
            action, _, everyone = typed.partition(" ") if typed[:1].isalpha() else ("save", "", "")
            form = {"points": typed if action == "save" else "", "comment": "Sample." if typed == "" else ""}
            if page.send(action, **form, **({"everyone": "on"} if everyone else {})):
                return
            if action == "restore":
                choices = {(student, id): AUTOMATIC for id in scope}
            else:
                choices = self.written(desk)
                given = sum(share * rubric[id] for (_, id), share in choices.items())
            if action == "accept":
                assert everyone or not by_hand & {id for _, id in choices}
            elif action == "save" and typed:
                assert {id for _, id in choices} == set(scope)
                wanted = min(sum(before) + 2, sum(map(rubric.get, scope))) if typed == "+2" else float(typed)
                assert given == pytest.approx(wanted, abs=1e-3)
            elif action == "save":
                assert not choices
            self.note(desk, saw, choices)

        self.open(desk, page, send)
        if not later:
            self.tabs.pop()()

    def has_blocked(self, desk):
        self.seats[desk].desk.book.refresh()
        return any(queue.kind == "blocked" for queue in self.seats[desk].desk.book.queues)

    def is_by_hand(self, folder, student, check, saw):
        given = [action for action in folder.given(student, check) if action in saw and not action.group]
        is_current = any(action.choices[student, check][0] == folder.course.files[student] for action in given)
        return is_current and folder.score(student, check) is not WAITS

    @rule(desk=desks, typed=group_entries, everyone=st.booleans(), later=st.booleans())
    def decide_for_a_group(self, desk, typed, everyone, later):
        folder = self.folder(desk)
        check = list(folder.course.rubric)[1]
        if not (page := self.seats[desk].list("mistake", check)):
            return

        def send(page, saw):
            if page.send(points=typed, comment="Sample.", **({"everyone": "on"} if everyone else {})):
                return
            choices, out_of = {}, folder.course.rubric[check]
            for student in (id for id in KINDS if folder.kind(id) == "swap" and typed):
                now = folder.score(student, check)
                is_spared = not everyone and any(not action.group for action in folder.given(student, check))
                if not is_spared and not (typed == "+2" and now is WAITS):
                    assert set(folder.counting(student, check)) <= saw
                    choices[student, check] = (min(out_of, now + 2) if typed == "+2" else 5) / out_of
            self.note(desk, saw, choices, group=True)

        self.open(desk, page, send)
        if not later:
            self.tabs.pop()()

    @rule(moves=st.lists(st.tuples(desks, meanings, st.booleans(), st.booleans()), min_size=1, max_size=3))
    def teach(self, moves):
        for desk, meaning, later, is_cut_short in moves:
            if page := self.seats[desk].wording():
                self.open(desk, page, partial(self.send_a_lesson, desk, meaning))
                if not later:
                    self.tabs.pop()()
                if not is_cut_short:
                    self.grade_with_the_lesson(desk // 2, "d")

    def send_a_lesson(self, desk, meaning, page, saw):
        if not page.send("withdraw" if meaning == "withdraw" else "teach", phrase0=meaning):
            self.add(desk, Action({LESSON: meaning}, {LESSON: saw - self.folder(desk).undone}))

    @rule(at=folders, student=students)
    def grade_with_the_lesson(self, at, student):
        folder = self.folders[at]
        folder.course.regrade(student)
        if folder.course.kinds[student] == "odd" and folder.meaning() in TAUGHT:
            folder.regraded.add((student, folder.course.basis(student), folder.meaning()))

    @rule(desk=desks)
    def undo(self, desk):
        left = [action for action in self.own[desk] if action not in self.folder(desk).undone]
        assert (self.seats[desk].undo() is None) == bool(left)
        self.folder(desk).undone.update(left[-1:])

    @rule(to=folders)
    def merge(self, to):
        here, other = self.folders[to], self.folders[1 - to]
        if (other.course.out / "decisions").exists():
            self.seats[2 * to].desk.book.refresh()
            merge(self.seats[2 * to].desk.book, [other.course.out])
            here.actions |= other.actions
            here.undone |= other.undone

    @rule(at=folders, student=students, kind=st.sampled_from(["colon", "swap", "right", "odd"]), is_new=st.booleans())
    def resubmit_or_regrade(self, at, student, kind, is_new):
        course = self.folders[at].course
        course.hand_in(student, kind, course.files[student] + "!" * is_new)

    @rule(at=folders, number=st.integers(0, 3), points=st.sampled_from([8, 20, 50]))
    def change_points(self, at, number, points):
        course = self.folders[at].course
        course.rubric = course.rubric | {list(course.rubric)[number]: points}
        course.grade()

    @rule(at=folders)
    def rename_a_check(self, at):
        course = self.folders[at].course
        course.rename(*(("hints", "clues") if "hints" in course.rubric else ("clues", "hints")))

    @rule(desk=desks, action=st.sampled_from(["move", "drop"]))
    def settle_a_check_that_is_gone(self, desk, action):
        folder = self.folder(desk)
        old, new = ("clues", "hints") if "hints" in folder.course.rubric else ("hints", "clues")
        if not (page := self.seats[desk].list("gone", old)):
            return
        listed = {student for student, _ in self.seats[desk].waiting("gone")}
        if page.send(action, to=new):
            return
        choices, saw = {}, {}
        for student in listed:
            standing = {one.choices[student, old] for one in folder.counting(student, old)}
            if (
                action == "move"
                and len({(f, share if share == AUTOMATIC else round(share, 6)) for f, share in standing}) > 1
            ):
                continue
            dropped = folder.course.files[student], AUTOMATIC
            choices[student, old], saw[student, old] = dropped, set(folder.actions)
            for figure in folder.given(student, old)[: 1 if action == "move" else None]:
                # The other shares of a figure go with this one.
                for place, choice in figure.choices.items():
                    if place[0] == student and place[1] != old and figure in folder.given(*place):
                        choices[place] = choice if action == "move" else dropped
                        saw.setdefault(place, set()).add(figure)
                if action == "move":  # points that the new check has are not replaced, and may conflict
                    choices[student, new] = figure.choices[student, old]
                    saw[student, new] = set(folder.counting(student, new)) - set(folder.given(student, new))
        self.add(desk, Action(choices, saw))

    @invariant()
    def each_desk_shows_what_the_model_does(self):
        for desk, seat in enumerate(self.seats):
            for student in KINDS:
                wanted = [self.folder(desk).score(student, check) for check in self.folder(desk).course.rubric]
                assert seat.scores(student) == pytest.approx(wanted, abs=1e-3)

    @rule(at=folders, desk=st.integers(0, 1))
    def finish_the_essays_and_upload(self, at, desk):
        folder = self.folders[at]
        for student in KINDS:
            self.decide(2 if at else desk, (student, 3), "4", partial=False, later=False)
        grades, left_out = folder.course.upload()
        totals = {student: folder.total(student) for student in KINDS}
        assert grades == pytest.approx({id: total for id, total in totals.items() if total is not WAITS}, abs=0.006)
        assert [line.partition(": ")[0] for line in left_out] == [id for id, total in totals.items() if total is WAITS]

    def teardown(self):
        for seat in self.seats:
            seat.leave()
        shutil.rmtree(self.top)


TwoFolders.TestCase.settings = settings(max_examples=EXAMPLES // 2, stateful_step_count=60)
TestNoGradeIsLost = TwoFolders.TestCase
