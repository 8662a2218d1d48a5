"""The methods of docs/engines.md again, in NumPy, sharing no code with src/.

Run `python3 tests/numpy/engines.py`. Each line that it prints is a scene, the settings, a number of
frames, and where the bodies then are. engines_test.cpp checks that SweepLab puts them there too.

Every body here is a point of 1 kg, so M is the identity. x and v hold two numbers for each body.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

H = 1 / 60
BETA = 0.2
PUSH_SPEED = 3.0

Array = np.ndarray
Run = Iterator[Array]  # The positions after each frame.


@dataclass
class Scene:
    """A column of unit boxes on the ground, or a chain of 1 m links that is hooked at (0, 0)."""

    start: Array
    is_chain: bool

    def __post_init__(self) -> None:
        self.n = len(self.start) // 2
        self.gravity = np.tile([0.0, -10.0], self.n)
        self.lowest_force = -np.inf if self.is_chain else 0.0

    def across(self, i: int) -> Array:
        """The matrix that takes x to body i's place, less that of the body before it."""
        return np.kron(np.eye(self.n)[i] - np.eye(self.n, k=-1)[i], np.eye(2))

    def row(self, i: int, x: Array) -> tuple[float, Array]:
        """C and J."""
        e = self.across(i) @ x
        if self.is_chain:
            return 1 - np.hypot(*e), -e / np.hypot(*e) @ self.across(i)
        return e[1] - (1 if i else 0.5), self.across(i)[1]

    def rows(self, x: Array) -> tuple[Array, Array]:
        errors, jacobian = zip(*(self.row(i, x) for i in range(self.n)))
        return np.array(errors), np.array(jacobian)

    def baumgarte_error(self, error: Array) -> Array:
        """For a link, this is (d² − |e|²) / 2|e|."""
        return (1 - (1 - error) ** 2) / (2 * (1 - error)) if self.is_chain else error

    def is_open(self, error: Array) -> Array:
        return (error > 0) & (not self.is_chain)

    def sideways(self, i: int, x: Array) -> Array:
        """(I − n nᵀ) / |e|, or nothing for a contact."""
        e = self.across(i) @ x
        return self.is_chain * (np.eye(2) - np.outer(e, e) / (e @ e)) / np.hypot(*e)

    def stiffness(self, x: Array, c: Array) -> Array:
        """G"""
        return sum(
            max(c[i], 0) * self.across(i).T @ self.sideways(i, x) @ self.across(i)
            for i in range(self.n)
        )


def sweep(a: Array, b: Array, lowest: float, sweeps: int) -> Array:
    c = np.zeros(len(b))
    for _ in range(sweeps):
        for i in range(len(b)):
            c[i] = max(lowest, c[i] - (a[i] @ c - b[i]) / a[i, i])
    return c


def pgs(scene: Scene, sweeps: int, correction: str) -> Run:
    x, v = scene.start.copy(), 0 * scene.start
    while True:
        error, j = scene.rows(x)
        error, is_open = scene.baumgarte_error(error), scene.is_open(error)
        beta = np.where(is_open, 1, BETA if correction == "baumgarte" else 0)
        v = v + H * scene.gravity
        b = -(j @ v + beta * error / H) / H
        v += H * j.T @ sweep(j @ j.T, b, scene.lowest_force, sweeps)
        x = x + H * v
        if correction == "split":
            b = -np.where(is_open, np.maximum(0, error + H * j @ v), BETA * error) / H**2
            x += H**2 * j.T @ sweep(j @ j.T, b, scene.lowest_force, sweeps)
        if correction == "ngs":
            for i in 3 * list(range(scene.n)):
                left, row = scene.row(i, x)
                x -= row * (left if scene.is_chain else np.clip(BETA * left, -0.2, 0)) / (row @ row)
        yield x


def soft_step(scene: Scene, substeps: int = 4) -> Run:
    x, v, c = scene.start.copy(), 0 * scene.start, np.zeros(scene.n)
    tau = H / substeps

    def sweep_rows(soft: bool) -> None:
        for i in range(scene.n):
            error, j = scene.row(i, x)
            a, r, bias = j @ j, 0.0, 0.0
            if scene.is_open(np.array(error)):
                bias = error / tau
            elif soft:
                hertz = min(60, 0.25 / tau) if scene.is_chain else min(30, 0.125 / tau)
                turn = 2 * np.pi * tau * hertz * (1 if i or scene.is_chain else 2)
                twice_zeta = 4 if scene.is_chain else 20
                r = a / (turn * (twice_zeta + turn))
                bias = turn / (twice_zeta + turn) * error / tau
                bias = bias if scene.is_chain else max(bias, -PUSH_SPEED * (a + r) / a)
            new = max(scene.lowest_force, c[i] - ((j @ v + bias) / tau + r * c[i]) / (a + r))
            v[:] += tau * j * (new - c[i])
            c[i] = new

    while True:
        for _ in range(substeps):
            v += tau * (scene.gravity + scene.rows(x)[1].T @ c)
            sweep_rows(soft=True)
            x += tau * v
            sweep_rows(soft=False)
        yield x


def xpbd(scene: Scene, substeps: int = 8) -> Run:
    x, v, h = scene.start.copy(), 0 * scene.start, H / substeps
    while True:
        for _ in range(substeps):
            before, c = x, np.zeros(scene.n)
            allowed = np.minimum(0, scene.rows(x)[0] + PUSH_SPEED * h) * (not scene.is_chain)
            x = x + h * v + h**2 * scene.gravity
            for i in range(scene.n):
                error, j = scene.row(i, x)
                c[i] = max(scene.lowest_force, -(error - allowed[i]) / (h**2 * j @ j))
                x += h**2 * j * c[i]
            v = (x - before) / h
            for j in [] if scene.is_chain else scene.rows(x)[1][c > 0]:
                v -= j * (j @ v) / (j @ j)
        yield x


def avbd(scene: Scene, iterations: int = 10) -> Run:
    x, v, last_v = scene.start.copy(), 0 * scene.start, 0 * scene.start
    c, k = np.zeros(scene.n), np.zeros(scene.n)

    def trial_forces(ignored: Array) -> tuple[Array, Array, Array]:
        error, j = scene.rows(x)
        return np.maximum(scene.lowest_force, c - k * (error - ignored)), error - ignored, j

    def move_bodies(y: Array, ignored: Array) -> None:
        for body in range(scene.n):
            own = slice(2 * body, 2 * body + 2)
            force, _, j = trial_forces(ignored)
            matrix = np.eye(2) / H**2 + j[:, own].T @ np.diag(k) @ j[:, own]
            for i in range(body, min(body + 2, scene.n)):
                matrix += abs(force[i]) * np.diag(np.linalg.norm(scene.sideways(i, x), axis=0))
            x[own] += np.linalg.solve(matrix, (y - x)[own] / H**2 + j[:, own].T @ force)

    while True:
        k[:] = np.clip(0.99 * k, 1, 1e9)
        before, y = x.copy(), x + H * v + H**2 * scene.gravity
        old = scene.rows(x)[0] if scene.is_chain else np.minimum(scene.rows(x)[0], 0)
        falling = np.repeat(np.clip(-(v - last_v)[1::2] / (10 * H), 0, 1), 2)
        x += H * v + falling * H**2 * scene.gravity
        for _ in range(iterations):
            move_bodies(y, old)
            c[:], error, _ = trial_forces(old)
            k[:] = np.where(c > scene.lowest_force, np.minimum(k + 1e5 * abs(error), 1e9), k)
        last_v, v = v, (x - before) / H
        move_bodies(y, 0 * old)
        yield x


def solve_saddle(scene: Scene, x: Array, c: Array, top: Array, bottom: Array) -> list[Array]:
    """(M + h² G) u − Jᵀ p = top, and J u = bottom. Gives u and p."""
    j = scene.rows(x)[1]
    stiffened = np.eye(len(x)) + H**2 * scene.stiffness(x, c)
    matrix = np.block([[stiffened, -j.T], [j, np.zeros((scene.n, scene.n))]])
    return np.split(np.linalg.solve(matrix, np.concatenate([top, bottom])), [len(x)])


def geometric_stiffness(scene: Scene) -> Run:
    x, v, c = scene.start.copy(), 0 * scene.start, np.zeros(scene.n)
    while True:
        bias = -BETA * scene.baumgarte_error(scene.rows(x)[0]) / H
        v, impulses = solve_saddle(scene, x, c, v + H * scene.gravity, bias)
        x, c = x + H * v, impulses / H
        yield x


def position_newton(scene: Scene) -> Run:
    x, v, c = scene.start.copy(), 0 * scene.start, np.zeros(scene.n)
    while True:
        before, y = x, x + H * v + H**2 * scene.gravity
        x = y
        for _ in range(20):
            move, pull = solve_saddle(scene, x, c, y - x, -scene.rows(x)[0])
            x, c = x + move, pull / H**2
        v = (x - before) / H
        yield x


SCENES = {
    "column": (Scene(np.array([0, 0.5, 0, 1.5, 0, 2.5]), is_chain=False), 600),
    "pop": (Scene(np.array([0, 0.3]), is_chain=False), 5),
    "swing": (Scene(np.array([1.0, 0, 2, 0, 3, 0, 4, 0]), is_chain=True), 30),
}
METHODS: dict[str, Callable[[Scene], Run]] = {
    "method=pgs sweeps=4": lambda scene: pgs(scene, 4, "baumgarte"),
    "method=pgs sweeps=4 correction=split": lambda scene: pgs(scene, 4, "split"),
    "method=pgs sweeps=4 correction=ngs": lambda scene: pgs(scene, 4, "ngs"),
    "method=pgs sweeps=2 correction=split": lambda scene: pgs(scene, 2, "split"),
    "method=pgs sweeps=2 correction=ngs": lambda scene: pgs(scene, 2, "ngs"),
    "method=soft-step": soft_step,
    "method=xpbd": xpbd,
    "method=avbd": avbd,
}
METHODS_FOR_CHAINS: dict[str, Callable[[Scene], Run]] = {
    "method=direct geometric_stiffness=true": geometric_stiffness,
    "method=position-newton": position_newton,
}


def main() -> None:
    for name, (scene, frames) in SCENES.items():
        for settings, method in (
            METHODS | METHODS_FOR_CHAINS if scene.is_chain else METHODS
        ).items():
            run = method(scene)
            for _ in range(frames):
                x = next(run)
            print(name, settings, frames, *(f"{value:.12f}" for value in x), sep=",")


if __name__ == "__main__":
    main()
