"""Call a student's function on some systems, and report what it gives, as lines of JSON.

The job comes on standard input. It has no answers in it: SweepLab compares them afterwards.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import faulthandler
import inspect
import json
import math
import os
import re
import signal
import sys
import time
import traceback
import types
from collections.abc import Callable, Iterator
from typing import Any

JOB = json.loads(sys.stdin.buffer.read())
sys.path += JOB["packages"]
os.environ.update(
    OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", MPLBACKEND="Agg"
)

import numpy as np

# Whatever the student prints goes nowhere, so that it cannot mix with the reports.
REPORTS = os.fdopen(os.dup(1), "w")
CELL = re.compile(r"<student (\d+)>")
JUPYTER_ONLY = re.compile(r"^(\s*)((\w+\s*=\s*)?[%!?].*|(pip|conda|cd|ls) .*|[\w.]+\?+\s*)$")
# What a right program may meet in the sandbox: no files, no keyboard, and fewer libraries.
NOT_THE_STUDENTS_FAULT = (OSError, EOFError, ImportError, SystemExit)
WORKS_IN_PLACE: set[Callable[..., Any]] = set()


class Misuse(Exception):
    """The student's function is missing, or returned the wrong thing."""

    def __init__(self, message: str, function: Any = None) -> None:
        super().__init__(message)
        self.code = getattr(function, "__code__", None)


def report(**members: Any) -> None:
    print(json.dumps(members), file=REPORTS, flush=True)


def describe(error: BaseException, round_number: int = 0) -> dict[str, Any]:
    """The error, at the innermost line that is the student's own."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    what = f"{type(error).__name__}: {error}".rstrip(": ")
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        what = f"{type(error).__name__}: {error.msg}"
    if isinstance(error, Misuse):
        places += [(error.code.co_filename, error.code.co_firstlineno)] if error.code else []
        what = str(error)
    own = [(int(found[1]), line) for name, line in places if (found := CELL.fullmatch(name))]
    cell, line = own[-1] if own else (0, 0)
    return {
        "what": what[:1000].encode(errors="replace").decode(),
        "cell": cell,
        "line": line,
        "round": round_number,
    }


def cells_of(text: str) -> list[str]:
    """The code in each cell, without the lines that only Jupyter knows."""
    if not JOB["is_notebook"]:
        return [text]
    sources = [
        "".join(cell["source"]) if cell["cell_type"] == "code" else ""
        for cell in json.loads(text)["cells"]
    ]
    return [without_magics(source) for source in sources]


def without_magics(source: str) -> str:
    if re.match(r"\s*%%(?!time|capture|writefile)", source):
        return ""
    lines = source.split("\n")
    for _ in lines:
        try:
            ast.parse("\n".join(lines))
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            lines[at] = JUPYTER_ONLY.sub(r"\1pass", lines[at])
        else:
            break
    return re.sub(r"(?m)^(ls|pwd)[ \t]*$", "pass", "\n".join(lines))


def statements_in(cells: list[str]) -> list[tuple[int, ast.stmt]]:
    """Each with its cell. `import a, b` becomes two, so that b does not go missing along with a."""
    found: list[tuple[int, ast.stmt]] = []
    for number, source in enumerate(cells, start=1):
        for whole in ast.parse(source, f"<student {number}>").body:
            if isinstance(whole, ast.Import):
                found += [
                    (number, ast.copy_location(ast.Import([name]), whole)) for name in whole.names
                ]
            else:
                found.append((number, whole))
    return found


class Program:
    """A student's file, run as a module that is being imported, a statement at a time."""

    def __init__(self, cells: list[str], function: str) -> None:
        module = sys.modules["student"] = types.ModuleType("student")
        self.names = vars(module)
        self.names["__file__"] = "student.py"
        vars(builtins)["display"] = print
        self.has_skipped = False
        self.setting_up: list[types.CodeType] = []

        statements = statements_in(cells)
        own = {one.name for _, one in statements if isinstance(one, ast.FunctionDef)}
        for number, statement in statements:
            is_experiment = not isinstance(statement, (ast.FunctionDef, ast.ClassDef)) and any(
                isinstance(node, ast.Call) and getattr(node.func, "id", None) in own
                for node in ast.walk(statement)
            )
            # A notebook goes on to try its function out, which may take long.
            if is_experiment and JOB["is_notebook"] and function in self.names:
                self.has_skipped = True
                continue
            code = compile(ast.Module([statement], []), f"<student {number}>", "exec")
            began = time.process_time()
            if self.attempt(code) and not is_experiment and time.process_time() < began + 0.02:
                self.setting_up.append(code)
        self.loaded = set(self.names)

    def attempt(self, code: types.CodeType) -> bool:
        try:
            exec(code, self.names)
        except (Exception, SystemExit) as error:
            # Once a statement has been skipped, any later error may come of that.
            is_outside_jupyter = getattr(error, "name", None) == "get_ipython"
            if not (
                isinstance(error, NOT_THE_STUDENTS_FAULT) or is_outside_jupyter or self.has_skipped
            ):
                raise
            self.has_skipped = True
            report(skipped=describe(error))
            return False
        return True

    def start_afresh(self) -> None:
        """Forget what the function kept from the last system, by setting its globals up again."""
        for name in set(self.names) - self.loaded:
            del self.names[name]
        for code in self.setting_up:
            with contextlib.suppress(Exception):
                exec(code, self.names)


def shaped_like(old: np.ndarray, returned: Any, passed: np.ndarray, function: Any) -> np.ndarray:
    """The new values: those that were returned, or else those that were changed in place."""
    if returned is None:
        return passed
    with contextlib.suppress(TypeError, ValueError):
        return np.array(returned, dtype=float).reshape(old.shape)
    # It may return something else, such as an error, and change nothing once it has converged.
    works_in_place = not np.array_equal(passed, old) or function in WORKS_IN_PLACE
    if works_in_place and not isinstance(returned, np.ndarray):
        WORKS_IN_PLACE.add(function)
        return passed
    wanted = "both x and v" if old.ndim == 3 else f"an array of shape {old.shape}"
    raise Misuse(f"the function must return {wanted}, or else nothing", function)


def takes_limits(function: Callable[..., Any]) -> bool:
    """Whether it has a fourth argument, unless that is a setting of its own, such as omega=1.5."""
    parameters = list(inspect.signature(function).parameters.values())
    if len(parameters) < 4 or parameters[3].kind is not parameters[3].POSITIONAL_OR_KEYWORD:
        return False
    return parameters[3].default is inspect.Parameter.empty or parameters[3].name == "limits"


def sweeps(function: Callable[..., Any], given: types.SimpleNamespace) -> Iterator[np.ndarray]:
    def limits(i: int, c: np.ndarray) -> tuple[float, float]:
        cone = given.mu[i] * c[given.normal[i]] if given.mu[i] else 0.0
        return given.lower[i] - cone, given.upper[i] + cone

    c = given.start
    while True:
        yield c
        passed = c.copy()
        returned = function(given.A, given.b, passed, *([limits] if takes_limits(function) else []))
        c = shaped_like(c, returned, passed, function)


def steps(function: Callable[..., Any], scene: types.SimpleNamespace) -> Iterator[np.ndarray]:
    x, v = scene.x, scene.v
    while True:
        yield x
        passed = np.array([x, v])
        x, v = shaped_like(
            np.array([x, v]), function(passed[0], passed[1], scene), passed, function
        )


def newton_steps(
    function: Callable[..., Any], scene: types.SimpleNamespace
) -> Iterator[np.ndarray]:
    x = scene.x
    while True:
        yield x
        passed = x.copy()
        x = shaped_like(x, function(passed, scene), passed, function)


DRIVERS = {
    "sweep": (sweeps, "A, b, c"),
    "step": (steps, "x, v, scene"),
    "newton_step": (newton_steps, "x, scene"),
}


def function_for(call: dict[str, Any], names: dict[str, Any]) -> Callable[..., Any]:
    name = call["function"]
    arguments = DRIVERS[name][1]
    function = names.get(name)
    if not callable(function):
        raise Misuse(f"there is no function {name}({arguments}); define it, with no indent")
    try:
        inspect.signature(function).bind(
            *arguments.split(), *(["limits"] if takes_limits(function) and name == "sweep" else [])
        )
    except TypeError:
        raise Misuse(
            f"the function must take the arguments {name}({arguments})", function
        ) from None
    return function  # type: ignore[no-any-return]


def run(call: dict[str, Any], names: dict[str, Any], lines: list[list[float | None]]) -> None:
    """Add the start and each round to `lines`."""
    arrays = {name: np.array(value, dtype=kind) for name, (value, kind) in call["givens"].items()}
    given = types.SimpleNamespace(**{name: a if a.ndim else a.item() for name, a in arrays.items()})
    rounds = DRIVERS[call["function"]][0](function_for(call, names), given)
    for _ in range(call["rounds"] + 1):
        lines.append(
            [value if math.isfinite(value) else None for value in next(rounds).ravel().tolist()]
        )


def limit_time() -> None:
    """Have Python write its stack as it is stopped, which works even inside a long call to C."""
    faulthandler.enable(REPORTS)
    faulthandler.dump_traceback_later(JOB["clock_seconds"], file=REPORTS, exit=True)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGPROF, REPORTS, chain=True)
        signal.setitimer(signal.ITIMER_PROF, JOB["processor_seconds"])


def main() -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    report(started=True)
    limit_time()
    try:
        cells = cells_of(JOB["text"])
    except (ValueError, KeyError, TypeError, RecursionError):
        report(damaged=True)
        return
    lines: list[list[float | None]] = []
    try:
        program = Program(cells, JOB["calls"][0]["function"] if JOB["calls"] else "")
        report(loaded=True)
        for call in JOB["calls"]:
            program.start_afresh()
            lines = []
            run(call, program.names, lines)
            report(iterates=lines)
    except BaseException as error:
        report(fault=describe(error, len(lines)))
    report(finished=True)


main()
# The student's threads and exit handlers are not waited for.
os._exit(0)
