"""Reads XML that has an element for each post, and RSS and Atom feeds."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from et_sql.core.pipeline import Pipeline
from et_sql.errors import EtSqlError
from et_sql.loading import columns, unpacking
from et_sql.loading.json_files import JsonRecords
from et_sql.loading.json_levels import Finder, Keys, samples_of
from et_sql.loading.json_text import JsonLines
from et_sql.loading.options import (
    MAX_NESTING,
    MAX_RECORD_BYTES,
    SAMPLE,
    TOO_DEEP,
    TOO_LARGE,
    NoPosts,
    Reading,
)
from et_sql.loading.records import Records, Reject
from et_sql.loading.sheets import Row, staged

FEED = re.compile(rb"(?is)(?>\s|<!--.*?-->|<[?!][^<]*)*+<(rss\b|rdf:RDF\b|feed\b[^>]*/atom)")

_CHUNK = 2**16
_FAULTS = (expat.ExpatError, LookupError, ValueError)  # the last two for an encoding that it declares


def read_feed(work: Pipeline, name: str, path: Path, scratch: Path, encoding: str | None) -> Records:
    import feedparser

    if path.stat().st_size > MAX_RECORD_BYTES:
        raise EtSqlError(TOO_LARGE)
    headers = {"content-type": f"application/xml; charset={encoding}"} if encoding else {}
    feed = feedparser.parse(BytesIO(data := path.read_bytes().lstrip()), response_headers=headers)
    items = [json.dumps({**item, "feed": feed.feed, "feed_version": feed.version}) for item in feed.entries]
    if not re.search(rb"</(rss|rdf:RDF|feed)>", data):
        items[-1:] = ['{"feed_version": null}']  # it is cut short, so its last item becomes a reject
    lines = JsonLines(scratch)
    lines.add(name, enumerate(items, start=1))
    return JsonRecords(work, name, lines)


class XmlRecords(Records):
    is_table = False

    def __init__(self, name: str, path: Path, reading: Reading, scratch: Path, encoding: str | None) -> None:
        self._path, self._scratch, self._encoding = path, scratch, encoding
        self._fault: Reject | None = None
        parser, _, document = self._tree()
        fault: EtSqlError = NoPosts("It has no elements that look like posts.")
        try:
            parser.Parse(unpacking.head(path, 2**20).lstrip())
        except _FAULTS as error:
            fault = EtSqlError(f"It is not sound XML: {error}.")
        if not (first := Finder([_value(root) for root in document[:1]], reading).first):
            raise fault
        level = first[0].level
        self._tags = (document[0].tag, *filter(None, level))  # from the root to a post
        # How many of them lead to the elements that are held in memory one at a time.
        self._depth = (*level, None).index(None) + 1
        samples, self._keys = samples_of([found.record for found in first if found.level == level][:SAMPLE])
        super().__init__(name, samples)

    def locate(self, rejects: list[Reject]) -> list[Reject]:
        parser, lines, open_tags = self._tree()[0], [], []

        def start(tag: str, _: object) -> None:
            open_tags.append(tag)
            if tuple(open_tags) == self._tags:
                lines.append(parser.CurrentLineNumber)

        parser.StartElementHandler, parser.EndElementHandler = start, lambda _: open_tags.pop()
        parser.CharacterDataHandler = None
        with suppress(*_FAULTS):
            for chunk in self._chunks():
                parser.Parse(chunk)
        return [
            self._fault
            if self._fault and reject.reason == self._fault.reason
            else Reject(self.name, lines[(reject.line or 0) - 1], reject.reason)
            for reject in rejects
        ]

    def _place(self, name: str) -> int:
        # A field that the first records lack may still come later.
        return self._places.setdefault(columns.find(name, self._places) or name, len(self._places))

    def _cells(self, work: Pipeline, places: list[int]) -> str:
        asked = [
            self._keys.get(name, tuple(name.split("."))) if n in places else ()
            for name, n in self._places.items()
        ]
        return staged(work, self._rows(asked), places, self._scratch)

    def _rows(self, asked: list[Keys]) -> Iterator[Row]:
        number = 0
        for number, element in enumerate(self._posts(), start=1):
            cells = [_text(element, tags) if tags else "" for tags in asked]
            yield Row(number, cells, None if any(cells) else "an element with none of the fields of a post")
        if self._fault:
            yield Row(number + 1, [], self._fault.reason)

    def _posts(self) -> Iterator[Element]:
        """No Python runs for each tag, and only the unfinished element stays in memory."""
        parser, builder, document = self._tree()
        above, below = self._tags[: self._depth - 1], self._tags[self._depth - 1 :]
        unfinished = 0
        try:
            for chunk in self._chunks():
                parser.Parse(chunk, not chunk)
                unfinished += len(chunk)
                for parent in _descend([document], above):
                    if len(parent) > 1:
                        yield from _descend([parent[:-1]], below)
                        del parent[:-1]
                        unfinished = 0
                if unfinished > MAX_RECORD_BYTES:
                    raise EtSqlError(TOO_LARGE)
        except _FAULTS as error:
            reason = f"not sound XML, and nothing after it was read: {error}"
            self._fault = Reject(self.name, parser.ErrorLineNumber, reason)
        # A new element lands in whatever is still open, which shows a record that a fault cut short.
        marker = builder.start("marker", {})
        yield from (post for post in _descend([document], self._tags) if marker not in post.iter())

    def _chunks(self) -> Iterator[bytes]:
        with self._path.open("rb") as file:
            yield file.read(_CHUNK).lstrip()
            yield from iter(lambda: file.read(_CHUNK), b"")
        yield b""

    def _tree(self) -> tuple[expat.XMLParserType, TreeBuilder, Element]:
        parser, builder = expat.ParserCreate(self._encoding), TreeBuilder()
        parser.buffer_text = True
        parser.EntityDeclHandler = _refuse_entities
        parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
        parser.CharacterDataHandler = builder.data
        return parser, builder, builder.start("document", {})


def _descend(elements: list[Any], tags: Keys) -> list[Element]:
    for tag in tags:
        elements = [child for element in elements for child in element if child.tag == tag]
    return elements


def _value(element: Element, depth: int = 0, *, is_repeated: bool = False) -> Any:
    """An element as JSON would have it: its text, or its attributes and children, with repeats in a list."""
    if depth >= MAX_NESTING:
        raise EtSqlError(TOO_DEEP)
    if (text := (element.text or "").strip()) and not is_repeated:
        return text
    fields: dict[str, Any] = element.attrib | ({"text": text} if text else {})
    for tag, times in Counter(child.tag for child in element).items():
        each = [_value(child, depth + 1, is_repeated=times > 1) for child in element if child.tag == tag]
        fields[tag] = each if times > 1 else each[0]
    return fields or ""


def _text(element: Element, tags: Keys) -> str:
    for tag in tags:
        if (child := element.find(tag)) is None:
            return element.get(tag) or (element.text or "" if tags == ("text",) else "")
        element = child
    return "".join(element.itertext()) if len(element) else element.text or ""


def _refuse_entities(*_: object) -> None:
    raise EtSqlError("It declares XML entities, which et-sql never expands.")
