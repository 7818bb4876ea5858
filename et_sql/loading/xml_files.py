"""Reads XML whose root holds one element per post."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from et_sql.core.pipeline import Pipeline
from et_sql.errors import EtSqlError
from et_sql.loading import columns
from et_sql.loading.options import MAX_NESTING, MAX_RECORD_BYTES, TOO_DEEP, TOO_LARGE
from et_sql.loading.records import Records, Reject
from et_sql.loading.sheets import Row, staged

Tags = tuple[str, ...]

_SAMPLE = 200
_CHUNK = 2**16
_FAULTS = (expat.ExpatError, LookupError, ValueError)  # the last two for an encoding that it declares


class XmlRecords(Records):
    is_table = False

    def __init__(self, name: str, path: Path, scratch: Path, *, decoded: bool) -> None:
        self._path, self._scratch = path, scratch
        self._encoding = "utf-8" if decoded else None
        self._fault: Reject | None = None
        self._tags: dict[str, Tags] = {}
        self.name = name
        samples: dict[str, str] = {}
        for element in islice(self._elements(), _SAMPLE):
            for tags, value in [*(((key,), text) for key, text in element.items()), *_leaves(element, ())]:
                if not samples.get(field := ".".join(tags)):
                    samples[field], self._tags[field] = value, tags
        super().__init__(name, samples)
        if self._fault and not self.samples:
            raise EtSqlError(f"It is {self._fault.reason}.")

    def _place(self, name: str) -> int:
        # A field that the first records lack may still come later.
        return self._places.setdefault(columns.find(name, self._places) or name, len(self._places))

    def _cells(self, work: Pipeline, places: list[int]) -> str:
        asked = {place: self._tags.get(name, tuple(name.split("."))) for name, place in self._places.items()}
        tags = [asked[place] if place in places else None for place in asked]
        return staged(work, self._rows(tags), places, self._scratch)

    def locate(self, rejects: list[Reject]) -> list[Reject]:
        lines = self._start_lines()
        return [
            self._fault
            if self._fault and reject.reason == self._fault.reason
            else Reject(self.name, lines[(reject.line or 0) - 1], reject.reason)
            for reject in rejects
        ]

    def _rows(self, asked: list[Tags | None]) -> Iterator[Row]:
        number = 0
        for number, element in enumerate(self._elements(), start=1):
            cells = [_text(element, tags) if tags else "" for tags in asked]
            yield Row(number, cells, None if any(cells) else "an element with none of the fields of a post")
        if self._fault:
            yield Row(number + 1, [], self._fault.reason)

    def _elements(self) -> Iterator[Element]:
        """The root's children. No Python runs for each tag, and only the unfinished child stays in memory."""
        builder, parser = TreeBuilder(), self._parser()
        document = builder.start("document", {})
        parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
        parser.CharacterDataHandler = builder.data
        unfinished = 0
        try:
            for chunk in self._chunks():
                parser.Parse(chunk, not chunk)
                if len(document) and len(document[0]) > 1:
                    yield from document[0][:-1]
                    del document[0][:-1]
                    unfinished = 0
                elif (unfinished := unfinished + len(chunk)) > MAX_RECORD_BYTES:
                    raise EtSqlError(TOO_LARGE)
        except _FAULTS as error:
            reason = f"not sound XML, and nothing after it was read: {error}"
            self._fault = Reject(self.name, parser.ErrorLineNumber, reason)
            # A new element lands in whatever is still open, which shows a record that the fault cut short.
            marker = builder.start("marker", {})
            if marker in document:
                document.remove(marker)
            else:
                del document[0][-1]
        for root in document:
            yield from root

    def _start_lines(self) -> list[int]:
        parser, lines, open_tags = self._parser(), [], []

        def start(tag: str, _: object) -> None:
            open_tags.append(tag)
            if len(open_tags) == 2:
                lines.append(parser.CurrentLineNumber)

        parser.StartElementHandler, parser.EndElementHandler = start, lambda _: open_tags.pop()
        with suppress(*_FAULTS):
            for chunk in self._chunks():
                parser.Parse(chunk)
        return lines

    def _chunks(self) -> Iterator[bytes]:
        with self._path.open("rb") as file:
            yield from iter(lambda: file.read(_CHUNK), b"")
        yield b""

    def _parser(self) -> expat.XMLParserType:
        parser = expat.ParserCreate(self._encoding)
        parser.buffer_text = True
        parser.EntityDeclHandler = _refuse_entities
        return parser


def _leaves(element: Element, tags: Tags) -> Iterator[tuple[Tags, str]]:
    if len(tags) >= MAX_NESTING:
        raise EtSqlError(TOO_DEEP)
    for child in element:
        if (text := (child.text or "").strip()[:100]) or not len(child):
            yield (*tags, child.tag), text
        yield from _leaves(child, (*tags, child.tag))


def _text(element: Element, tags: Tags) -> str:
    for tag in tags:
        if (child := element.find(tag)) is None:
            return element.get(tag, "")
        element = child
    return "".join(element.itertext()) if len(element) else element.text or ""


def _refuse_entities(*_: object) -> None:
    raise EtSqlError("It declares XML entities, which et-sql never expands.")
