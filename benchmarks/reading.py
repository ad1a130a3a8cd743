"""CPU time and peak memory of reading a plain answers file. Usage: python -m benchmarks.reading [ANSWERS]"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from tutoring.formats.answers import read_answers
from tutoring.formats.export import csv_chunks

PART = 100_000


def part(start: int, total: int) -> pd.DataFrame:
    """Simulated answers: 1,000 for each student, each at a time of its own."""
    random = np.random.default_rng(start)
    rows = np.arange(start, min(start + PART, total))
    question = pd.Series(random.integers(3000, size=len(rows)))
    return pd.DataFrame(
        {
            "student": "student-" + pd.Series(rows // 1000).astype("str"),
            "question": "Question " + question.astype("str"),
            "skill": "Größen " + (question % 300).astype("str"),
            "score": random.integers(5, size=len(rows)) / 4,
            "time": pd.to_datetime(1_790_000_000 + rows, unit="s"),
        }
    )


def measure(path: Path) -> None:
    start = time.process_time()
    count = len(read_answers(path).answers)
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"{count:,} answers, {path.stat().st_size / 1e6:.0f} MB: {seconds:.2f} s of CPU, {peak:,.0f} MB at the peak")


def main(argument: str = "1000000") -> None:
    if not argument.isdigit():
        measure(Path(argument))
        return
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        file.writelines(csv_chunks(part(start, int(argument)) for start in range(0, int(argument), PART)))
        file.flush()
        # A process of its own, so that the peak is the reader's alone.
        subprocess.run([sys.executable, "-m", "benchmarks.reading", file.name], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
