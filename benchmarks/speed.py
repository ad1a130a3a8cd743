"""Times every task, page, API route and command on simulated courses.  python -m benchmarks.speed [SIZE]"""

import argparse
import subprocess
import sys
from pathlib import Path

from analytics.simulation.classroom import simulate
from analytics.simulation.dialogs import simulate_dialogs
from analytics.simulation.materials import add_materials
from benchmarks.browsing import time_crowd, time_map, time_reads
from benchmarks.running import Running, report, running, timed

# Students, skills, and answers for each student.
SIZES = {"class": (30, 20, 200), "large": (1000, 100, 1000), "huge": (10_000, 300, 1000)}
SEED = 7


def make_files(site: Running, size: str) -> dict[str, Path]:
    classroom = simulate(*SIZES[size], seed=SEED)
    study, dialogs = add_materials(classroom), simulate_dialogs(classroom)
    frames = {
        "answers": study.answers,
        "more": simulate(min(SIZES[size][0], 1000), *SIZES[size][1:], seed=SEED + 1).answers,
        "roster": classroom.roster,
        "uses": study.uses.merge(study.materials[["material", "skill", "kind"]]),
        "turns": dialogs.turns,
        "tests": dialogs.tests,
    }
    return {name: site.file(name, frame) for name, frame in frames.items()}


def time_tasks(site: Running, files: dict[str, Path], huge: bool) -> None:
    from analytics.models.reports import Report

    with timed("file to preview"):
        url = site.preview(files["answers"])
    with timed("confirmed upload to skill map"):
        site.admin.submit(url, action="import", kind="answers")
        seconds = site.wait("import", "estimates")
        site.admin.get(f"{site.course.get_absolute_url()}map/")
    for kind, value in seconds.items():
        report(f"task {kind}", value)
    report("peak memory of import and retraining", site.peak_megabytes("fast"), "MB")

    site.wait()
    for kind in ("roster", "uses", "tests", "turns"):
        site.send(files[kind])
    for kind, value in site.wait().items():
        report(f"task {kind}, after adding a roster, materials, tests and dialogs", value)
    for kind in Report.Kind:
        # Ten million answers fit in no workbook, and ten thousand pages are printed a section at a time.
        if not (huge and kind == Report.Kind.BUNDLE_XLSX):
            wanted = {"kind": kind, "section": "Section 1" * (huge and kind == Report.Kind.STUDENTS_PDF)}
            with timed(f"report {kind} {wanted['section']}"):
                site.api.post(f"{site.base}reports/", json=wanted).raise_for_status()
                site.wait()
    report("peak memory of analyses and reports", site.peak_megabytes("slow"), "MB")


def time_commands(site: Running, files: dict[str, Path]) -> None:
    answers, out = files["answers"], site.site.folder
    commands: list[list[str | Path]] = [
        *([name, answers] for name in ("convert", "estimate", "evaluate", "pathways", "questions")),
        ["replay", answers, "--learn-from", files["more"]],
        ["consensus", out / "estimate"],
        ["score_dialogs", files["turns"]],
        ["importance", out / "score_dialogs", "--outcome", "score", "--predictors", "match", "verbosity", "hints"],
    ]
    for command in commands:
        with timed(f"command {command[0]}"):
            site.site.run(*command, "--out", out / str(command[0]))
    with timed("command backup"):
        site.site.run("backup", out / "backup.zip")


def measure(size: str) -> None:
    with running() as site:
        from analytics.models.reports import Report
        from tests.support import with_uploads

        files = make_files(site, size)
        time_tasks(site, files, size == "huge")
        with_uploads.add(site.course, None)
        Report.objects.filter(kind=Report.Kind.COURSE_HTML).update(named=False)  # The routes look for such a one.
        time_reads(site)
        time_map(site)
        time_commands(site, files)

        def import_and_retrain() -> None:
            site.send(files["more"])
            site.wait("import", "estimates")

        time_crowd(site, import_and_retrain)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", nargs="?", choices=SIZES)
    if given := parser.parse_args().size:
        measure(given)
    else:
        for name in SIZES:
            print(f"== {name}", flush=True)
            subprocess.run([sys.executable, "-m", "benchmarks.speed", name], check=True)
