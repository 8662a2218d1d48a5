from types import SimpleNamespace

import numpy as np

scene = SimpleNamespace(x=np.eye(2), v=np.zeros((2, 2)), free=np.array([1]))
FRAMES = 3


# %% Your part.
def step(x: np.ndarray, v: np.ndarray, scene: SimpleNamespace) -> tuple[np.ndarray, np.ndarray]:
    """Take one time step from the positions x and velocities v, and return the new ones.

    Row i of x and of v belongs to point i. A link joins the points a and b of one of scene.pairs.
    With e = x[b] - x[a], and d its length in scene.length, its error is
    C = (d^2 - |e|^2) / (2 |e|).
    It is also tried on other chains. So use only its arguments.
    """
    # 1. Add h g to the velocity of each free point.
    # 2. Starting from zero forces, sweep over the links in order, scene.sweeps times.
    # 3. Move each point by h times its new velocity.
    return x, v


# %% This prints what SweepLab checks. Save it in a text file.
if __name__ == "__main__":
    x, v = scene.x.copy(), scene.v.copy()
    print("frame", *(f"x{i},y{i}" for i in scene.free), sep=",")
    for frame in range(1, FRAMES + 1):
        x, v = step(x, v, scene)
        print(frame, *x[scene.free].ravel().tolist(), sep=",")
