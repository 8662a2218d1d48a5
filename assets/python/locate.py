"""Say where this Python keeps what it needs, so that a sandbox can show that and nothing more."""

import sys

# The working folder may hold students' files, and one of them may be called numpy.py.
sys.path = [folder for folder in sys.path if folder]

import json
import os

import numpy

packages = [os.path.dirname(os.path.dirname(numpy.__file__))]
packages += [folder for folder in sys.path if folder.endswith(("site-packages", "dist-packages"))]
needs = [sys.executable, os.path.realpath(sys.executable), *packages]
for prefix in (sys.prefix, sys.base_prefix):
    needs += [os.path.join(prefix, part) for part in ("bin", "lib", "lib64", "pyvenv.cfg")]
print(json.dumps({"executable": [sys.executable], "packages": packages, "needs": needs}))
