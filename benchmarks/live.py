"""How soon a posted answer shows, for 300 simulated students.  python -m benchmarks.live"""

import time

from analytics.simulation.classroom import simulate
from benchmarks.running import Running, report, running, timed

BURST = 1000


def measure(site: Running) -> None:
    answers = simulate(300, 20, 200).answers
    site.send(site.file("answers", answers))
    site.wait()
    first = answers.iloc[0]
    answer = {"student": first.student, "question": first.question, "score": 1}

    def counted() -> int:
        rows = site.api.get(f"{site.base}results/estimates/estimates/", params={"student": first.student}).json()
        return sum(row["answers"] for row in rows["results"])

    waits = []
    for number in range(10):
        before, start = counted(), time.perf_counter()
        site.api.post(f"{site.base}answers/", json=answer | {"id": f"one-{number}"}).raise_for_status()
        while counted() == before:
            time.sleep(0.05)
        waits.append(time.perf_counter() - start)
    report("from a posted answer to its estimate, slowest of 10", max(waits))

    site.wait()
    retrains = site.course.jobs.filter(kind="estimates")
    last, most = retrains.latest("pk").pk, 0
    with timed(f"{BURST:,} answers posted one by one"):
        for number in range(BURST):
            site.api.post(f"{site.base}answers/", json=answer | {"id": f"burst-{number}"}).raise_for_status()
            most = max(most, retrains.filter(state="queued").count())
    with timed("from the last of them to its estimate"):
        site.wait("estimates")
    report("retrains in all", retrains.filter(pk__gt=last).count(), "")
    report("retrains waiting at once, at most", most, "")


if __name__ == "__main__":
    with running() as started:
        measure(started)
