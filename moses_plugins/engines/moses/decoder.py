"""A Moses process that stays open, and answers sentences in the order in which they came."""

import os
import re
import subprocess
import tempfile
import threading
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from moses_plugins.alignment.links import parse_links
from moses_plugins.decoding.pipeline import Prepared
from moses_plugins.engines.interface import Decoded, DecoderError
from moses_plugins.engines.moses.markup import RESERVED, moses_input
from moses_plugins.errors import UserError
from moses_plugins.toolchain.finding import Toolchain

# Tokenized text has no control characters. A value's spaces would shift the word links.
_UNKNOWN, _SPACE_IN_A_VALUE = "\x01", "\x02"
_VALUE = re.compile(r'(?<=<ne entity=")[^"]*')
_END_OF_PHRASE = re.compile(r"\|(\d+)-(\d+)\|")
_ALTERNATIVES = "100"


class MosesDecoder:
    def __init__(self, folder: Path, options: Sequence[str], toolchain: Toolchain, threads: int, links: bool) -> None:
        markup = [] if {"-xml-input", "-xi"} & set(options) else ["-xml-input", "inclusive"]
        self._folder = folder
        self._command = [str(toolchain.home / "bin" / "moses"), "-f", "moses.ini", "-v", "0", *options, *markup]
        marks = ["-t", "-print-alignment-info"] * links + ["-mark-unknown", "-unknown-word-prefix", _UNKNOWN]
        # The model's folder may be read-only, and the log must outlive a failure.
        with tempfile.NamedTemporaryFile(prefix="moses-", suffix=".log", delete=False) as log:
            self._log = log.name
            self._process = subprocess.Popen(
                [*self._command, *marks, "-threads", str(threads)],
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                process_group=0,  # Ctrl-C is ours to report; the decoder ends with its input
            )
        self._waiting: deque[tuple[Prepared, Future[Decoded]]] = deque()
        self._writing = threading.Lock()
        self._fault: DecoderError | None = None
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def submit(self, sentences: Sequence[Prepared]) -> list[Future[Decoded]]:
        assert self._process.stdin
        futures = [Future[Decoded]() for _ in sentences]
        with self._writing:
            self._waiting.extend(zip(sentences, futures, strict=True))
            with suppress(BrokenPipeError, ValueError):  # the reader tells of a decoder that has ended
                self._process.stdin.write(b"".join(map(_input, sentences)))
                self._process.stdin.flush()
            self._fail_waiting()
        return futures

    def alternatives(self, sentence: Prepared) -> list[Decoded]:
        command = [*self._command, "-n-best-list", "-", _ALTERNATIVES, "distinct"]
        listed = subprocess.run(command, cwd=self._folder, input=_input(sentence), capture_output=True).stdout
        rows = (line.split(" ||| ") for line in listed.decode(errors="replace").split("\n"))
        return [_decoded(row[1], sentence) for row in rows if len(row) > 3]

    def close(self) -> None:
        has_failed = self._fault is not None
        self._process.kill()
        self._reader.join()
        for stream in (self._process.stdin, self._process.stdout):
            with suppress(BrokenPipeError):
                assert stream
                stream.close()
        if not has_failed:
            with suppress(FileNotFoundError):
                os.unlink(self._log)

    def _read(self) -> None:
        assert self._process.stdout
        for line in self._process.stdout:
            if line.endswith(b"\n") and self._waiting:
                sentence, future = self._waiting.popleft()
                try:
                    future.set_result(_decoded(line[:-1].decode(errors="replace"), sentence))
                except UserError:
                    future.set_exception(DecoderError("one of the decoder's settings changes the form of its output"))
        status = self._process.wait()
        ending = f"was ended by signal {-status}" if status < 0 else f"stopped with status {status}"
        with self._writing:
            self._fault = DecoderError(f"the decoder {ending}; see {self._log}")
            self._fail_waiting()

    def _fail_waiting(self) -> None:
        while self._fault and self._waiting:
            self._waiting.popleft()[1].set_exception(self._fault)


def _input(sentence: Prepared) -> bytes:
    return (_VALUE.sub(lambda value: value[0].replace(" ", _SPACE_IN_A_VALUE), moses_input(sentence)) + "\n").encode()


def _decoded(line: str, sentence: Prepared) -> Decoded:
    """A phrase without word links, such as a term that we gave, is linked as a whole."""
    text, _, alignment = line.partition("||| ")
    links = parse_links(alignment)
    for character, entity in RESERVED.items():  # the user's detokenizer knows no escape that their tokenizer lacks
        if any(character in unit.source for unit in sentence.units):
            text = text.replace(entity, character)
    words: list[str] = []
    unknown, first = [], 0
    linked = {target for _, target in links}
    for item in filter(None, text.split(" ")):
        if phrase := _END_OF_PHRASE.fullmatch(item):
            if linked.isdisjoint(own := range(first, len(words))):
                links += [(source, target) for source in range(int(phrase[1]), int(phrase[2]) + 1) for target in own]
            first = len(words)
        else:
            words.append(item.removeprefix(_UNKNOWN).replace(_SPACE_IN_A_VALUE, " "))
            unknown += words[-1:] * item.startswith(_UNKNOWN)
    return Decoded(words, links, unknown)
