"""Raw lines in and finished lines out, with the decoder started once."""

import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import batched, islice
from pathlib import Path
from queue import Empty, Queue, ShutDown
from typing import Self, overload
from weakref import finalize

from moses_plugins.delivery.review import UNKNOWN_WORD, VALUE_LOST, Finding, Translation
from moses_plugins.delivery.segments import Segment
from moses_plugins.delivery.system import Answer, Pending, System
from moses_plugins.engines.interface import DecoderError
from moses_plugins.errors import UserError
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.glossary import GlossaryFile, Notify
from moses_plugins.formats.languages import script_pattern
from moses_plugins.formats.lines import StrPath
from moses_plugins.parallel import core_count

type Given = StrPath | Sequence[StrPath | GlossaryFile | Sequence[Entry]]
type Started = tuple[Segment, list[Pending]]

# Small, so that the first answer comes soon; large where each batch starts the user's own commands.
_BATCH_LINES, _BATCH_LINES_FOR_PROGRAMS = 16, 256
_LINES_AHEAD = 1000
_SECONDS_TO_GATHER = 2


class Translator:
    """Translates with an exported system. Close it, or use it in a `with` block.

    `glossary` takes the place of the system's own: a file, or several files or lists of entries, of which the first
    wins. With `tags`, a line is XML. With `check`, `stream` gives findings.
    """

    def __init__(
        self,
        folder: StrPath,
        *,
        glossary: Given | None = None,
        tags: bool = False,
        check: bool = False,
        jobs: int | None = None,
    ) -> None:
        self._system = System(Path(folder).absolute(), jobs or core_count(), links=tags)
        self.close = finalize(self, self._system.close)
        self.languages = self._system.manifest.languages
        self._has_tags, self._checks = tags, check
        if glossary is not None:
            self.use_glossary(glossary)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def use_glossary(self, glossary: Given, notify: Notify | None = None) -> None:
        """For the lines that follow. `notify` hears of cells that were read as synonyms."""
        given = [glossary] if isinstance(glossary, str | Path) else glossary
        self._system.use_glossaries(
            [GlossaryFile(Path(it)) if isinstance(it, str | Path) else it for it in given], notify
        )

    @overload
    def translate(self, text: str) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def translate(self, text: Iterable[str]) -> list[str]: ...
    def translate(self, text: str | Iterable[str]) -> str | list[str]:
        """A line for a line, or a list for several."""
        if isinstance(text, str):
            return self.translate([text])[0]
        return [translation.text for translation in self.stream_batches([list(text)])]

    def stream(self, lines: Iterable[str]) -> Iterator[Translation]:
        """Each line is answered as soon as it can be, while another thread reads on."""
        return self.stream_batches([line] for line in lines)

    def stream_batches(self, batches: Iterable[Sequence[str]]) -> Iterator[Translation]:
        """Like `stream`, for lines that arrive several at a time."""
        if not self.close.alive:
            raise UserError("this translator is closed; make a new one")
        queue: Queue[Started | BaseException] = Queue(_LINES_AHEAD)
        threading.Thread(target=self._feed, args=(batches, queue), daemon=True).start()
        done = 0
        try:
            for group in self._groups(queue):
                answers = iter(self._system.finish([it for _, pending in group for it in pending]))
                for segment, pending in group:
                    yield self._translation(segment, list(islice(answers, len(pending))))
                    done += 1
        except DecoderError as error:
            raise UserError(f"line {done + 1} is not translated: {error}") from None
        finally:
            queue.shutdown(immediate=True)

    def _feed(self, batches: Iterable[Sequence[str]], queue: Queue[Started | BaseException]) -> None:
        size = _BATCH_LINES_FOR_PROGRAMS if self._system.manifest.probes else _BATCH_LINES
        with suppress(ShutDown):
            try:
                for lines in (part for batch in batches for part in batched(batch, size, strict=False)):
                    segments = [Segment(line, self.languages, self._has_tags) for line in lines]
                    requests = [segment.requests() for segment in segments]
                    pending = iter(self._system.start([it for its in requests for it in its]))
                    for segment, its in zip(segments, requests, strict=True):
                        queue.put((segment, list(islice(pending, len(its)))))
            except BaseException as error:
                queue.put(error)
            queue.shutdown()

    def _groups(self, queue: Queue[Started | BaseException]) -> Iterator[list[Started]]:
        """Lines that the decoder has done. They wait for each other only to share the start of a program."""
        group: list[Started] = []
        deadline = 0.0
        while True:
            try:
                item = queue.get(block=not group)
            except Empty, ShutDown:
                if not group:
                    return
                yield group
                group = []
                continue
            faults = [item] if isinstance(item, BaseException) else [it.decoded.exception() for it in item[1]]
            if fault := next(filter(None, faults), None):
                yield group
                raise fault
            assert not isinstance(item, BaseException)
            deadline = deadline if group else time.monotonic() + _SECONDS_TO_GATHER
            group.append(item)
            if not self._system.after.starts_programs or time.monotonic() > deadline:
                yield group
                group = []

    def _translation(self, segment: Segment, answers: list[Answer]) -> Translation:
        delivered = segment.translation(answers)
        if not self._checks:
            return Translation(segment.line, delivered)
        from moses_plugins.report.intact import lost_values

        is_word = script_pattern(self.languages[0]).search
        unknown = dict.fromkeys(word for answer in answers for word in answer.decoded.unknown if is_word(word))
        findings = [
            *(Finding(UNKNOWN_WORD, word) for word in unknown),
            *(breach.finding for answer in answers for breach in self._system.breaches(answer)),
            *(
                Finding(VALUE_LOST, value)
                for it in answers
                for value in lost_values(it.request.text, it.text, self.languages)
            ),
            *segment.findings(delivered),
        ]
        return Translation(segment.line, delivered, findings)
