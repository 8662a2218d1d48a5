from collections.abc import Callable

import numpy as np

A = np.array([[1.0, 0.0], [0.0, 3.0]])
b = np.array([10.0, -60.0])
start = np.zeros(2)
lower = np.array([0.0, 0.0])
upper = np.array([np.inf, 0.0])
mu = np.array([0.0, 0.5])
normal = np.array([0, 0])
SWEEPS = 3


# %% Your part.
def sweep(A: np.ndarray, b: np.ndarray, c: np.ndarray, limits: Callable) -> np.ndarray:
    """Take one sweep from the forces c, and return the new forces.

    limits(i, c) gives the least and the greatest that c[i] may be, given the other forces in c.
    Your function is also tried on other systems, of other sizes. So use only its arguments.
    """
    for i in range(len(b)):
        c[i] += 0.0  # Work out the new force here.
    return c


# %% This prints your answer. Save that, as in `python homework.py > answer.txt`.
# To check it, open your scene in SweepLab, and drop answer.txt on the window.
def limits(i: int, c: np.ndarray) -> tuple[float, float]:
    cone = mu[i] * c[normal[i]]
    return lower[i] - cone, upper[i] + cone


if __name__ == "__main__":
    c = start.copy()
    print("sweep", *(f"c{i}" for i in range(len(b))), sep=",")
    for k in range(1, SWEEPS + 1):
        new = sweep(A, b, c, limits)
        c = c if new is None else np.array(new, dtype=float).ravel()
        print(k, *c.tolist(), sep=",")
