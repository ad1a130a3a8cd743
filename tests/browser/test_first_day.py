"""The main job in a real browser, on a site with real workers: from the first admin to the download."""

import re

import pandas as pd
from playwright.sync_api import expect

from tests.support.courses import small_class
from tests.support.site import PASSWORD
from tutoring.formats.export import csv_bytes


def test_from_the_first_admin_to_the_download(site, page, tmp_path):
    classroom = small_class()
    (tmp_path / "term.csv").write_bytes(csv_bytes(classroom.answers))

    page.goto(site.setup_link)
    for name, value in {"username": "admin", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={name}]", value)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="New course").first.click()
    page.fill("[name=name]", "Algebra")
    page.keyboard.press("Enter")

    page.get_by_role("link", name="Upload", exact=True).click()
    page.set_input_files("[name=file]", tmp_path / "term.csv")
    page.get_by_role("button", name="Upload").click()
    expect(page.locator(".figures")).to_contain_text("1,000 all new")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("heading", name="Skill map")).to_be_visible()
    expect(page.locator(".plot[data-drawn]")).to_be_visible()

    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").first.click()
    estimates = pd.read_csv(download.value.path())
    assert len(estimates) == len(classroom.levels)

    page.get_by_role("link", name="Students", exact=True).click()
    page.get_by_role("link", name="sim001").click()
    expect(page.get_by_role("heading", name="sim001")).to_be_visible()
    page.get_by_role("link", name="Skills", exact=True).click()
    page.get_by_role("link", name=estimates.skill[0], exact=True).click()
    expect(page).to_have_url(re.compile(r"/skills/\d+/$"))
    expect(page.locator(".plot[data-drawn]").first).to_be_visible()
    assert "Traceback" not in site.output()
