"""Run folders with results that a test chooses, for the tests of reports."""
import json
from pathlib import Path

MARKUP = "</script><img src=x>"
HOSTILE = MARKUP + "\x1b[2J\x07<!-- ]]> {{script}} | `\u202e"


def check(result, name="stack-whole", **keys):
    return {"name": name, "level": "must", "result": result, "known": False, **keys}


def case(case_id, result="pass", **keys):
    return {"id": case_id, "result": result, "seconds": 0.5, "checks": [check(result)], **keys}


def failure(case_id, frame="wrong_caller", **keys):
    """A case in which `frame` stands where `outer` should."""
    stack = {"frames": ["main", frame, "leaf"], "count": 150, "parts_at": 1, "note": "not outer"}
    failed = check("fail", observed=50, expected=200, rule="outer calls leaf",
                   message=f"{frame} does", functions=["outer", "le*"], near_stacks=[stack])
    return case(case_id, "fail", checks=[check("pass", "sampled"), failed],
                folded=f"main;{frame};leaf 150\nmain;outer;leaf 50\n", **keys)


def hostile_run(folder):
    text = dict.fromkeys(("title", "cause", "message", "log", "mode", "command", "folder"), HOSTILE)
    entry = failure(f"{HOSTILE.replace('/', '')}/{HOSTILE}", HOSTILE, counters={MARKUP: 1},
                    sources=["javascript:alert(1)", HOSTILE, "https://example.org/a"], **text)
    return write_run(folder, [entry], profiler={"name": HOSTILE, "version": HOSTILE},
                     problems=[HOSTILE])


def write_run(folder, cases, **keys):
    """The profiler is named after the folder, unless `keys` says otherwise."""
    folder = Path(folder)
    folder.mkdir()
    results = {"version": 1, "profiler": {"name": folder.name, "version": "1"},
               "machine": {"kernel": "6.1"}, "cases": cases, **keys}
    (folder / "results.json").write_text(json.dumps(results))
    return folder
