import numpy as np

A = np.array([[2.0, 1.0], [1.0, 2.0]])
b = np.array([1.0, 10.0])
start = np.zeros(2)
SWEEPS = 3


# %% Your part.
def sweep(A: np.ndarray, b: np.ndarray, c: np.ndarray) -> np.ndarray:
    """Take one sweep from the forces c, and return the new forces.

    Your function is also tried on other systems, of other sizes. So use only its arguments.
    """
    for i in range(len(b)):
        c[i] += 0.0  # Work out the new force here.
    return c


# %% This prints your answer. Save that, as in `python homework.py > answer.txt`.
# To check it, open your scene in SweepLab, and drop answer.txt on the window.
if __name__ == "__main__":
    c = start.copy()
    print("sweep", *(f"c{i}" for i in range(len(b))), sep=",")
    for k in range(1, SWEEPS + 1):
        new = sweep(A, b, c)
        c = c if new is None else np.array(new, dtype=float).ravel()
        print(k, *c.tolist(), sep=",")
