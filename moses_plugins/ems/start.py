"""The weights from which a tuning run starts.

MERT is a local search. From Moses' defaults, output of the wrong length sends it to an extreme word penalty, from
which it needs many rounds to return; and its seed rarely changes the result, so that runs would repeat each other.
"""

import math
import random
import re
import subprocess
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sacrebleu import BLEU

from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import write_text
from moses_plugins.formats.lines import StrPath, read_lines

_WEIGHTS = re.compile(r"^((?!UnknownWord|WordPenalty)\w+= )(.*)", re.MULTILINE)
_WORD_PENALTY = re.compile(r"^(WordPenalty0= )(.*)", re.MULTILINE)
_SPREAD = 0.2
_SENTENCES = 200
_TRIALS = 5
_CLOSE_ENOUGH = 0.02
_FIRST_STEP, _LONGEST_STEP = 0.4, 0.8
# Where the phrases cannot reach the length, an extreme penalty gets there by inserting junk.
_SHARE_OF_BEST_BLEU = 0.95


class Trial(NamedTuple):
    """`excess` is the log of the length ratio, and falls as the penalty rises."""

    excess: float
    bleu: float


def write_start(
    config: StrPath, source: StrPath, reference: StrPath, output: StrPath, seed: int, decoder: Sequence[str]
) -> None:
    """Vary the weights of a moses.ini by `seed`, and set the word penalty for output of the reference's length."""
    text = varied("".join(f"{line}\n" for line in read_lines(config)), seed)
    pairs = list(zip(read_lines(source), read_lines(reference), strict=False))
    sample = pairs[:: math.ceil(len(pairs) / _SENTENCES)]

    def write(penalty: float) -> None:
        write_text(output, _WORD_PENALTY.sub(rf"\g<1>{penalty:.4f}", text))

    def trial(penalty: float) -> Trial:
        write(penalty)
        lines = "".join(f"{line}\n" for line, _ in sample).encode()
        result = subprocess.run([*decoder, "-v", "0", "-f", str(output)], input=lines, stdout=subprocess.PIPE)
        if result.returncode:
            raise UserError(f"the decoder stopped with status {result.returncode}; its message is in this log")
        outputs = result.stdout.decode().split("\n")[:-1]
        bleu = BLEU(tokenize="none", force=True).corpus_score(outputs, [[line for _, line in sample]])
        return Trial(math.log((bleu.sys_len + 1) / (bleu.ref_len + 1)), bleu.score)

    write(fitted_penalty(trial, float(_WORD_PENALTY.findall(text)[0][1])))


def varied(config: str, seed: int) -> str:
    draw = random.Random(seed).lognormvariate
    return _WEIGHTS.sub(
        lambda line: line[1] + " ".join(f"{float(it) * draw(0, _SPREAD):.4f}" for it in line[2].split()), config
    )


def fitted_penalty(trial: Callable[[float], Trial], penalty: float) -> float:
    """The secant method, on the length."""
    tried = {penalty: trial(penalty)}
    step = math.copysign(_FIRST_STEP, tried[penalty].excess)
    while abs(last := tried[penalty].excess) > _CLOSE_ENOUGH and len(tried) < _TRIALS and penalty + step not in tried:
        penalty += step
        now, _ = tried[penalty] = trial(penalty)
        if now == last:
            break
        step = max(-_LONGEST_STEP, min(_LONGEST_STEP, step * now / (last - now)))
    least = _SHARE_OF_BEST_BLEU * max(it.bleu for it in tried.values())
    return min((it for it in tried if tried[it].bleu >= least), key=lambda it: abs(tried[it].excess))
