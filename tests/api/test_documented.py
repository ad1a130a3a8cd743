"""The examples of docs/api.md, as they are printed, against a real site."""

import re
import subprocess
import sys
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")


def test_the_examples_run(site, tmp_path):
    site.first_admin()
    token = site.shell(
        "from tutoring.accounts.tokens import create_token; from tutoring.models import User;"
        "print(create_token(User.objects.get(), 'Examples'))"
    )

    def example(language, *command):
        code = re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]
        env = site.env | {"SITE": site.url, "TOKEN": token, "no_proxy": "127.0.0.1"}
        done = subprocess.run([*command, code], env=env, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert '"stored":1' in example("sh", "bash", "-euo", "pipefail", "-c")
    site.wait_for_jobs("import", "estimates")
    printed = example("python", sys.executable, "-c")
    assert [len(re.findall(rf"\b{student}\b", printed)) for student in ("ana", "ben", "cy")] == [2, 2, 2]
