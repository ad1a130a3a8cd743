"""Opening whatever the site sends, down to its text."""

import gzip
import io
import zipfile
from html.parser import HTMLParser

from pypdf import PdfReader


def documents(data, name=""):
    """Each (name, text) inside a page or a file. Archives and workbooks are unpacked, however deeply nested."""
    if data.startswith(b"PK\3\4"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield f"{name} (listing)", "\n".join(archive.namelist())
            for member in archive.namelist():
                yield from documents(archive.read(member), f"{name} > {member}")
    elif data.startswith(b"\x1f\x8b"):
        yield from documents(gzip.decompress(data), name)
    elif data.startswith(b"%PDF"):
        pdf = PdfReader(io.BytesIO(data))
        yield name, "\n".join([str(pdf.metadata), str(pdf.outline), *(page.extract_text() for page in pdf.pages)])
    else:
        yield name, data.decode("utf-8-sig", "replace")


class Html(HTMLParser):
    """A page's tags, words, JSON blocks, links and forms. A form is (attributes, fields), a field (type, values)."""

    def __init__(self, text):
        super().__init__()
        self.tags, self.words, self.data, self.links, self.forms = [], [], [], [], []
        self.fields, self.options, self.script = {}, [], None
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.tags.append((tag, attrs))
        self.links += [attrs[name] for name in ("href", "src", "hx-get") if attrs.get(name)]
        if tag == "script":
            self.script = attrs.get("type", "code")
        elif tag == "form":
            self.fields = {}
            self.forms.append((attrs, self.fields))
        elif tag == "option":
            self.options.append(attrs.get("value") or "")
        elif tag in ("input", "select", "button") and attrs.get("name"):
            kind = attrs.get("type", "text") if tag == "input" else tag
            self.options = self.fields.setdefault(attrs["name"], (kind, []))[1]
            if tag != "select":
                self.options.append(attrs.get("value") or ("on" if kind == "checkbox" else ""))

    def handle_endtag(self, tag):
        if tag == "script":
            self.script = None
        elif tag == "form":
            self.fields, self.options = {}, []

    def handle_data(self, data):
        if self.script is None:
            self.words.append(data)
        elif self.script == "application/json":
            self.data.append(data)


def strings(value, key=""):
    """Each (key, text) anywhere in a JSON value."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict | list):
        for inner, item in value.items() if isinstance(value, dict) else ((key, item) for item in value):
            yield from strings(item, inner)
