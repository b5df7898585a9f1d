"""Metrics as per-sentence statistics and a function from their sum to a score, which resampling needs.

sacrebleu offers both only through the underscored methods that its own significance tests use.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sacrebleu import BLEU, CHRF, TER

from moses_plugins.errors import UserError
from moses_plugins.formats.languages import KANA, UNSPACED, base_language
from moses_plugins.formats.scripts import HAN, HIRAGANA, KATAKANA
from moses_plugins.parallel import map_batches
from moses_plugins.report.ribes import ALPHA, BETA, sentence_ribes

type Statistics = NDArray[np.float64]

_BATCH = 50
_CJK_LETTER = re.compile(f"[{HAN}{HIRAGANA}{KATAKANA}]")
_ENOUGH_CHARACTERS = 200


@dataclass(frozen=True)
class Metric:
    """`measure` takes a sentence's references and its distinct translations."""

    signature: str
    measure: Callable[[Sequence[str], Sequence[str]], list[list[float]]]
    score: Callable[[list[float]], float]


def check_language(lines: Sequence[str], language: str) -> None:
    """The tokenizer of another language gives a score all the same: 0 for Japanese that is split at spaces."""
    text = "".join(lines[:: len(lines) // 1000 + 1])
    cjk, kana = len(_CJK_LETTER.findall(text)), len(KANA.findall(text))
    found = "ja" if kana > cjk / 5 else "zh"
    name = {"ja": "Japanese", "zh": "Chinese"}[found]
    language = base_language(language)
    is_unclear = language == "ko" or (language == "ja" and len(text) < _ENOUGH_CHARACTERS)
    if cjk > sum(map(str.isalpha, text)) / 3 and language != found and not is_unclear:
        raise UserError(f"the text to score is {name}, not '{language}', and would be split wrongly; give -l {found}")
    if language in UNSPACED and not cjk and len(text) >= _ENOUGH_CHARACTERS:
        raise UserError(f"the text to score has no Chinese or Japanese, so it is not '{language}'; correct -l")


def bleu_metric(language: str, lowercase: bool = False) -> Any:
    try:
        return BLEU(trg_lang=base_language(language), lowercase=lowercase, force=True)
    except RuntimeError:
        raise UserError(f"sacrebleu lacks its tokenizer for '{language}'; run: pip install 'sacrebleu[ko]'") from None


def make_metric(name: str, language: str, references: int, lowercase: bool = False) -> Metric:
    if name == "ribes":
        return _ribes(bleu_metric(language, lowercase))
    unspaced = base_language(language) in UNSPACED
    if name == "ter":
        metric: Any = TER(normalized=unspaced, asian_support=unspaced)
    else:
        metric = CHRF(lowercase=lowercase) if name == "chrf" else bleu_metric(language, lowercase)
    return _from_sacrebleu(metric, references)


def token_bleu() -> Metric:
    """BLEU on text that is tokenized already, for tuning."""
    return _from_sacrebleu(BLEU(tokenize="none", force=True), 1)


def _from_sacrebleu(metric: Any, references: int) -> Metric:
    metric.num_refs = references

    def measure(references: Sequence[str], hypotheses: Sequence[str]) -> list[list[float]]:
        known = metric._extract_reference_info([metric._preprocess_segment(line) for line in references])
        return [metric._compute_segment_statistics(metric._preprocess_segment(line), known) for line in hypotheses]

    return Metric(str(metric.get_signature()), measure, lambda sums: metric._compute_score_from_stats(sums).score)


def _ribes(bleu: Any) -> Metric:
    def measure(references: Sequence[str], hypotheses: Sequence[str]) -> list[list[float]]:
        wanted, given = ([bleu._preprocess_segment(it).split() for it in lines] for lines in (references, hypotheses))
        return [[max(sentence_ribes(words, reference) for reference in wanted), 1] for words in given]

    case = "lc" if bleu.lowercase else "mixed"
    signature = f"alpha:{ALPHA}|beta:{BETA}|case:{case}|tok:{bleu.tokenizer_signature}"
    return Metric(signature, measure, lambda sums: 100 * sums[0] / sums[1])


def sentence_statistics(
    metrics: Sequence[Metric],
    references: Sequence[Sequence[str]],
    outputs: Sequence[Sequence[str]],
    jobs: int | None,
) -> list[Statistics]:
    """For each metric an array by output, sentence and statistic. A translation that recurs is measured once."""

    def measure(first: int) -> list[Statistics]:
        rows: list[list[Any]] = [[] for _ in metrics]
        for line in range(first, min(first + _BATCH, len(outputs[0]))):
            distinct = list(dict.fromkeys(output[line] for output in outputs))
            order = [distinct.index(output[line]) for output in outputs]
            for metric, found in zip(metrics, rows, strict=True):
                measured = metric.measure([reference[line] for reference in references], distinct)
                found.append([measured[index] for index in order])
        return [np.array(found, np.float64) for found in rows]

    batches = list(map_batches(measure, range(0, len(outputs[0]), _BATCH), jobs))
    return [np.concatenate(parts).swapaxes(0, 1) for parts in zip(*batches, strict=True)]
