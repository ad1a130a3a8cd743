"""A researcher gets nothing that identifies a student, by any page, search, sort order, error or download."""

import re
from urllib.parse import urlencode

from tests.privacy.crawler import Crawler, search_boxes
from tests.privacy.planted import FIRST_KEY, MARK, MARKERS, found, marked_course

PSEUDONYM = r"P-\w{5}-\w{5}"
HIDDEN_COLUMNS = ("name", "code", "pk", "id", "student__name", "student__code")


def pseudonyms(*texts):
    return list(dict.fromkeys(re.findall(PSEUDONYM, "\n".join(texts))))


def listed(page):
    return pseudonyms(*(text for _, text in page.documents))


def in_roster_order(pages, roster):
    """The order of rows must not tell who is who."""
    for name, text in (document for page in pages for document in page.documents):
        places = [roster[each] for each in pseudonyms(text) if each in roster]
        if len(places) >= 12 and sorted(places) in (places, places[::-1]):
            yield name


def telling_queries(crawler, pages):
    """Searching for a secret finds nobody, and asking to sort by one changes nothing."""
    secrets = [MARKERS[secret].removeprefix(MARK) for secret in ("name", "id", "e-mail")]
    for page in pages:
        if page.url.startswith("/") and "?" not in page.url and len(listed(page)) > 1:

            def ask(query, page=page):
                return listed(crawler.get(f"{page.url}?{urlencode(query)}"))

            for box in search_boxes(page):
                nobody = ask({box: "nosuchword"})
                words = [*(f"{secret}0" for secret in secrets), "qsaid", "qsmall", "qattr1"]
                yield from ((page.url, box, word) for word in words if ask({box: word}) != nobody)
            keys = {"sort", "ordering", *re.findall(r"([\w-]+-sort)=", page.content.decode(errors="replace"))}
            usual = ask(dict.fromkeys(keys, "nosuchcolumn"))
            for column in HIDDEN_COLUMNS:
                order = ask(dict.fromkeys(keys, f"-{column}"))
                if order != usual and order != sorted(order, reverse=True):
                    yield page.url, "sort", column


def test_a_researcher_finds_no_marker(db):
    course, secrets = marked_course()
    crawler = Crawler("researcher", presses=True)
    pages = crawler.crawl(course, "researcher", "instructor")
    assert [page.url for page in pages if page.status >= 500] == []
    # A page may repeat the address that was asked for.
    shown = [page for page in pages if not (page.status >= 300 and str(FIRST_KEY // 1000) in page.url)]
    assert found(secrets, shown) == {}
    assert found({secret: secrets[secret] for secret in secrets if secret != "primary key"}, pages) == {}

    roster = {
        pseudonym: n for n, pseudonym in enumerate(course.students.order_by("pk").values_list("pseudonym", flat=True))
    }
    assert list(in_roster_order(pages, roster)) == []
    assert list(telling_queries(crawler, pages)) == []

    # The sweep can see: it met every consenting student, and it finds each marker where an instructor looks.
    consenting = course.students.filter(consent=True).values_list("pseudonym", flat=True)
    assert {each for page in pages if page.is_file for each in listed(page)} == set(consenting)
    taught = Crawler("instructor", filters=False).crawl(course, "instructor")
    assert set(found(MARKERS, taught)) == set(MARKERS)
