"""A researcher asks for each report, downloads it and opens it."""

import io

import pandas as pd
from playwright.sync_api import expect

from tests.reports.making import frame, pages_of, unzipped
from tests.support.courses import run_jobs


def test_a_researcher_downloads_each_report_and_opens_it(page, live_server, estimated, researcher, tmp_path):
    cookie = {"name": "sessionid", "value": researcher.cookies["sessionid"].value, "url": live_server.url}
    page.context.add_cookies([cookie])
    page.goto(live_server.url + estimated.get_absolute_url())
    page.get_by_role("link", name="Reports", exact=True).click()
    pseudonym = estimated.students.first().pseudonym

    def saved(button):
        page.get_by_role("button", name=button).click()
        expect(page.get_by_text("Waiting its turn")).to_be_visible()
        run_jobs("report")
        with page.expect_download() as started:
            page.locator("tbody tr").first.get_by_role("link", name="Download").click()
        started.value.save_as(path := tmp_path / started.value.suggested_filename)
        return path

    assert pseudonym in " ".join(pages_of(saved("Make a PDF").read_bytes()))
    assert len(pages_of(saved("Make the pages").read_bytes())) == 25
    assert pseudonym in set(frame(unzipped(saved("Make zipped CSV").read_bytes())["estimates.csv"]).student)
    workbook = io.BytesIO(saved("Make an Excel file").read_bytes())
    assert pseudonym in set(pd.read_excel(workbook, "estimates", engine="calamine").student)
    web_page = saved("Make a web page")
    page.context.set_offline(True)
    page.goto(web_page.as_uri())
    expect(page.get_by_role("heading", name="Skill map")).to_be_visible()
    expect(page.locator(".line i").first).to_be_visible()
