#pragma once

// What a good student would write for each kind of homework, in Python.
namespace sweeplab::solutions {

inline constexpr const char* pgs = R"(def sweep(A, b, c):
    for i in range(len(b)):
        c[i] = max(0.0, c[i] - (A[i] @ c - b[i]) / A[i, i])
    return c
)";

inline constexpr const char* chain = R"(import numpy as np
def step(x, v, scene):
    h, g, beta, mass = scene.h, scene.g, scene.beta, scene.mass
    old = v.copy()
    v[scene.free] += h * g
    c = np.zeros(len(scene.pairs))
    for _ in range(scene.sweeps):
        read = v
        for i, (a, b) in list(enumerate(scene.pairs)):
            e = x[b] - x[a]
            l = np.linalg.norm(e)
            C = (scene.length[i] ** 2 - l ** 2) / (2 * l)
            w = e @ (read[a] - read[b]) / (l * h) + beta * C / h ** 2
            change = -w / (1 / mass[a] + 1 / mass[b])
            c[i] += change
            v[a] += h * change * e / (l * mass[a])
            v[b] -= h * change * e / (l * mass[b])
    return x + h * v, v
)";

inline constexpr const char* newton = R"(import numpy as np
def newton_step(x, scene):
    h, g = scene.h, scene.g
    mass = np.where(np.isinf(scene.mass), 0, scene.mass)
    y = scene.x + h * scene.v + h * h * g
    gradient = mass[:, None] * (x - y)
    H = np.diag(np.repeat(mass, 2))
    for (a, b), L, stiffness in zip(scene.pairs, scene.length, scene.stiffness):
        k = h * h * stiffness
        l = np.linalg.norm(x[a] - x[b])
        n = (x[a] - x[b]) / l
        gradient[a] += k * (l - L) * n
        gradient[b] -= k * (l - L) * n
        r = x[a] - x[b]
        u = r / np.linalg.norm(r)
        K = k * (np.outer(u, u) + (1 - L / np.linalg.norm(r)) * (np.eye(2) - np.outer(u, u)))
        for i, j, sign in ((a, a, 1), (b, b, 1), (a, b, -1), (b, a, -1)):
            H[2 * i:2 * i + 2, 2 * j:2 * j + 2] += sign * K
    rows = np.ravel([[2 * i, 2 * i + 1] for i in scene.free])
    x[scene.free] += np.linalg.solve(H[np.ix_(rows, rows)], -gradient.ravel()[rows]).reshape(-1, 2)
    return x
)";

}  // namespace sweeplab::solutions
