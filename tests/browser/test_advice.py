"""From the overview to a relabelled question and to printed groups."""

from playwright.sync_api import expect

from tests.advice.courses import advised, faulty_class, mislabelled
from tests.support.courses import new_course, signed_in


def test_relabel_a_question_and_print_groups(page, live_server):
    course, (classroom, _) = new_course(), faulty_class()
    advised(course, classroom)
    cookie = signed_in("instructor").cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": cookie, "url": live_server.url}])
    page.add_init_script("window.print = () => { document.body.dataset.printed = 'yes' }")
    wrong = mislabelled(classroom)

    page.goto(live_server.url + course.get_absolute_url())
    page.locator("main a[href$='question-review/']").click()
    move = page.get_by_role("button", name="Move to")
    offer = move.text_content()
    move.click()
    expect(page.get_by_text("No question looks wrong")).to_be_visible()
    assert offer == f"Move to {course.questions.get(name=wrong.question).skills.get().name}: {wrong.question}"

    page.get_by_role("link", name="Overview").click()
    page.get_by_role("link", name="Make groups").first.click()
    page.get_by_role("button", name="Print").click()
    expect(page.locator("body")).to_have_attribute("data-printed", "yes")
    page.emulate_media(media="print")
    sheet = page.locator(".groups").inner_text()
    assert set(classroom.roster.name) <= set(map(str.strip, sheet.splitlines()))
    assert "%" not in sheet
    expect(page.get_by_role("link", name="Overview")).to_be_hidden()
