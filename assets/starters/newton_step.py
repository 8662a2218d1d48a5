from types import SimpleNamespace

import numpy as np

scene = SimpleNamespace(x=np.eye(2), v=np.zeros((2, 2)), free=np.array([1]))
ITERATIONS = 3


# %% Your part.
def newton_step(x: np.ndarray, scene: SimpleNamespace) -> np.ndarray:
    """Take one iteration of Newton's method from the positions x, and return the new ones.

    It minimises E = (x - y)^T M (x - y) / 2 + h^2 U over the free points. The free position is
    y = scene.x + h scene.v + h^2 g, and U adds up k (l - L)^2 / 2 for each spring of length l.
    It is also tried on other springs. So use only its arguments.
    """
    # 1. Work out the gradient of E, and its Hessian H.
    # 2. Solve H delta = -gradient, in the rows and columns of the free points.
    # 3. Move those points by delta.
    return x


# %% This prints what SweepLab checks. Save it in a text file.
if __name__ == "__main__":
    x = scene.x.copy()
    print("iteration", *(f"x{i},y{i}" for i in scene.free), sep=",")
    for iteration in range(1, ITERATIONS + 1):
        x = newton_step(x, scene)
        print(iteration, *x[scene.free].ravel().tolist(), sep=",")
