"""Reading a rendered page."""

import html
import json
import re


def text_of(response):
    """The words of a page, without its markup and its charts."""
    assert response.status_code == 200
    markup = re.sub(r"<script.*?</script>", " ", response.text, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def figures_of(response):
    """The Plotly figures of a page, in order."""
    found = re.findall(r'<script type="application/json">(.*?)</script>', response.text, flags=re.DOTALL)
    return [json.loads(figure) for figure in found]
