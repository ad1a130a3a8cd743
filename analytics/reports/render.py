"""Drawing documents as a PDF, or as one web page that needs no other file."""

import io
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import IO, Any

from django.template.loader import render_to_string
lazy import pypdf
lazy import typst
lazy from noto_cjk_sans_jp_regular import FONT_PATH

from analytics.reports.document import Document

HERE = Path(__file__).parent
CACHE_AGE = 11


def write_html(document: Document, file: IO[bytes]) -> None:
    file.write(render_to_string("reports/document.html", {"document": document}).encode())


def write_pdf(batches: Iterable[list[Document]], file: IO[bytes], one_page_each: bool = False) -> None:
    """Users' text reaches Typst as JSON strings, which it never reads as markup."""
    parts = []
    for documents in batches:
        data = {"documents": documents, "one-page": one_page_each}
        inputs = {"data": json.dumps(data, default=vars)}
        parts.append(typst.compile(HERE / "document.typ", font_paths=_fonts(), sys_inputs=inputs))
        # Typst keeps about 10 MB a page until it has gone unused for so many compilations.
        for _ in range(CACHE_AGE):
            typst.compile(b"", font_paths=_fonts())
    if len(parts) == 1:
        file.write(parts[0])
        return
    whole = pypdf.PdfWriter()
    for part in parts:
        whole.append(io.BytesIO(part))
    whole.write(file)


@cache
def _fonts() -> Any:
    """Noto covers the living scripts on any server. The system's own fonts fill in the rest."""
    return typst.Fonts(font_paths=[HERE / "fonts", Path(str(FONT_PATH)).parent])
