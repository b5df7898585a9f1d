"""An exported system at work on single sentences."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from moses_plugins.decoding.files import read_pipeline
from moses_plugins.decoding.pipeline import Pipeline, Prepared
from moses_plugins.decoding.treatments.glossary import Glossary
from moses_plugins.delivery.filters import Filters
from moses_plugins.delivery.folder import PIPELINE, read_manifest
from moses_plugins.delivery.glossaries import Glossaries, glossary_for, glossary_of, with_glossary
from moses_plugins.delivery.projection import Trace
from moses_plugins.delivery.review import Breach, breaches
from moses_plugins.engines.choice import open_decoder
from moses_plugins.engines.interface import Decoded
from moses_plugins.errors import UserError
from moses_plugins.formats.glossary import Notify
from moses_plugins.text.offsets import carrier
from moses_plugins.text.sentence import Place
from moses_plugins.text.terms import after_article
from moses_plugins.text.tokens import surface


class Request(NamedTuple):
    """Raw text, with the places that are to be `copied` or to stay `whole`."""

    text: str
    copied: Sequence[Place] = ()
    whole: Sequence[Place] = ()


class Pending(NamedTuple):
    request: Request
    prepared: Prepared
    decoded: Future[Decoded]


class Answer(NamedTuple):
    request: Request
    prepared: Prepared
    decoded: Decoded
    text: str

    def traces(self) -> Iterator[Trace]:
        """From the request's text to the answer's."""
        words, places, end = list(map(surface, self.decoded.words)), [], -1
        for word in words:
            places.append((end + 1, end := end + 1 + len(word)))
        to_source, to_target = (
            carrier(self.prepared.sentence.text, self.request.text),
            carrier(" ".join(words), self.text),
        )
        return ((to_source(self.prepared.places[i]), to_target(places[j])) for i, j in self.decoded.links)


class System:
    def __init__(self, folder: Path, threads: int, links: bool = False) -> None:
        self._folder, self._lock = folder, Lock()
        self._next_bests: dict[str, str | None] = {}
        self.manifest = read_manifest(folder)
        # The decoder loads its models while we load ours.
        self._decoder = open_decoder(self.manifest.engine, self.manifest.decoder, folder, threads, links)
        try:
            self._before, self.after = Filters(self.manifest.before, folder), Filters(self.manifest.after, folder)
            self._check_commands()
            self._stored = self.pipeline = read_pipeline(folder / PIPELINE)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._decoder.close()

    def _check_commands(self) -> None:
        for command, output in (self._before.probes() | self.after.probes()).items():
            if output != self.manifest.probes[command]:
                raise UserError(
                    f"the command '{command}' gives other output than when {self._folder} was exported; "
                    "install the version and the dictionary that training had"
                )

    @property
    def glossary(self) -> Glossary | None:
        return glossary_of(self.pipeline)

    def use_glossaries(self, given: Glossaries, notify: Notify | None) -> None:
        """In the place of its own."""
        self.pipeline = with_glossary(self._stored, glossary_for(self._folder, self.manifest.languages, given, notify))
        self._next_bests = {}

    def start(self, requests: Sequence[Request], pipeline: Pipeline | None = None) -> list[Pending]:
        prepared = self._prepared(requests, pipeline or self.pipeline)
        return list(map(Pending, requests, prepared, self._decoder.submit(prepared), strict=True))

    def finish(self, pending: Sequence[Pending]) -> list[Answer]:
        return [self._without_forbidden(answer) for answer in self._answers(pending)]

    def breaches(self, answer: Answer) -> list[Breach]:
        if self.glossary is None:
            return []
        return list(breaches(self.glossary, answer.prepared.sentence, answer.text, self.pipeline.masker.has_case[1]))

    def _prepared(self, requests: Sequence[Request], pipeline: Pipeline) -> list[Prepared]:
        with self._lock:  # MeCab is not safe for threads
            lines = self._before([request.text for request in requests])
            return [pipeline.prepare(line, *request) for line, request in zip(lines, requests, strict=True)]

    def _answers(self, pending: Sequence[Pending]) -> list[Answer]:
        decoded = [it.decoded.result() for it in pending]
        texts = self.after([" ".join(it.words) for it in decoded])
        return [
            Answer(request, prepared, found, prepared.finish(text))
            for (request, prepared, _), found, text in zip(pending, decoded, texts, strict=True)
        ]

    def _without_forbidden(self, answer: Answer) -> Answer:
        """Where the decoder has arrived at a forbidden target, the term's next best translation is forced."""
        if not (glossary := self.glossary) or not glossary.has_bans:
            return answer
        terms = {it.term for it in self.breaches(answer) if it.is_forbidden}
        forced = {term: {"approved": [text]} for term in terms if (text := self._next_best(term, glossary))}
        if not forced:
            return answer
        pipeline = self.pipeline.with_glossary(glossary.with_entries(forced))
        return self._answers(self.start([answer.request], pipeline))[0]

    def _next_best(self, term: str, glossary: Glossary) -> str | None:
        if term not in self._next_bests:
            (prepared,) = self._prepared([Request(term)], self.pipeline)
            found = [it for it in self._decoder.alternatives(prepared) if it.words and not it.unknown]
            texts = Filters(self.manifest.after[-1:], self._folder)([" ".join(it.words) for it in found])
            texts = [it[after_article(it, 0, len(it)) :] for it in texts]
            refused = [it for it in texts if any(breaches(glossary, prepared.sentence, it, has_case=False))]
            # What stands beside the forbidden term in its phrases, such as "is", is no translation of it.
            allowed = (it for it in texts if not any(it.lower() in other.lower() for other in refused))
            self._next_bests[term] = next((it for it in allowed if any(map(str.isalnum, it))), None)
        return self._next_bests[term]
