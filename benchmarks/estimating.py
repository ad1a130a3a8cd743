"""`estimate` beside pyBKT, whole process.  python -m benchmarks.estimating PEER_PYTHON EARLIER CURRENT

The files are plain answers files, scored 0 or 1. PEER_PYTHON is of an environment in which pyBKT 1.4.3 was installed
with `--no-binary pyBKT --no-build-isolation`, which compiles its core. It needs NumPy below 2.
"""

import subprocess
import sys
from statistics import median
from time import perf_counter

PEER = """
import sys, pandas
from pyBKT.models import Model

columns = {"user_id": "student", "skill_name": "skill", "correct": "score", "order_id": "index"}
tracer = Model(seed=1)
tracer.fit(data=pandas.read_csv(sys.argv[1]).reset_index(), defaults=columns)
tracer.predict(data=pandas.read_csv(sys.argv[2]).reset_index())
"""


def seconds(*command: str) -> float:
    start = perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


if __name__ == "__main__":
    python, earlier, current = sys.argv[1:]
    ours = sys.executable, "-m", "kenmap", "estimate", current, "--learn-from", earlier
    runs = [(seconds(*ours), seconds(python, "-c", PEER, earlier, current)) for _ in range(5)]
    print("Median of 5: Kenmap {:.1f} s, pyBKT {:.1f} s".format(*map(median, zip(*runs, strict=True))))
