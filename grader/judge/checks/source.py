"""Rules on the source: what it may import, call and use."""

from grader.judge.check import check
from grader.judge.finding import Finding, failed, passed
from grader.judge.work import Work


@check("Imports only the allowed modules")
def imports(work: Work, *, allow: tuple[str, ...] = ()) -> Finding:
    for name, line in work.source.imports.items():
        if name not in allow:
            allowed = f"only {', '.join(allow)}" if allow else "no imports"
            return failed(
                f"Your program imports {name}. The handout allows {allowed}.", line=line, mistake=f"import {name}"
            )
    return passed()


CHECKS = {"imports": imports}
