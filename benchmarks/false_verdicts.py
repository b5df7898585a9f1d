"""How often equal systems are called different, and how often a real gain is found, on simulated BLEU.

Each sentence of a real test set has a chance that an n-gram matches. A system changes it by a random amount for
each sentence, and so does each tuning run, which also shifts all sentences together: the tuner's variance.
"""

import numpy as np
from common import DATA

from moses_plugins.report.metrics import token_bleu
from moses_plugins.report.significance import LEVEL, Resampled, difference, holm, resample

TRIALS, RESAMPLES, SENTENCES = 1000, 100, 1000
LINES = (DATA / "kyoto" / "test.en").read_text(encoding="utf-8").splitlines()[:SENTENCES]
TOTALS = np.maximum(np.array([len(line.split()) for line in LINES])[:, None] - np.arange(4), 0)
BLEU = token_bleu()


def trial(random, systems, runs, tuner, gain):
    """Whether any system is called different from the first, and the first one's spread between runs."""
    chance = random.normal(0.55, 0.1, SENTENCES) + random.normal(0, 0.05, (systems, 1, SENTENCES))
    chance = chance + random.normal(0, 0.02, (systems, runs, SENTENCES)) + random.normal(0, tuner, (systems, runs, 1))
    chance[1:] += gain
    matches = np.round(TOTALS * np.clip(chance, 0, 1).reshape(-1, SENTENCES, 1) ** np.arange(1, 5))
    fixed = np.broadcast_to(TOTALS, matches.shape)
    statistics = np.concatenate([fixed[:, :, :1], fixed[:, :, :1], matches, fixed], axis=2)
    scores = resample(statistics, BLEU.score, RESAMPLES, int(random.integers(1 << 30)))
    first, *others = (Resampled(it[:, 0], it[:, 1:].mean(axis=0), SENTENCES) for it in np.split(scores, systems))
    changes = [difference(first, other) for other in others]
    return (
        min(holm([it.p_value for it in changes])) < LEVEL,
        first.runs.var(ddof=1) if runs > 1 else 0,
        changes[0].delta,
    )


print("systems\truns\ttuner's variance\tspread in BLEU\ttrue gain in BLEU\tcalled different")
for systems, runs, tuner, gain in (
    (2, 1, 0, 0),
    (2, 3, 0, 0),
    (2, 3, 0.003, 0),
    (2, 3, 0.01, 0),
    (7, 3, 0.003, 0),
    (2, 1, 0.003, 0),
    (2, 3, 0.003, 0.011),
):
    generator = np.random.default_rng(1)
    called, variance, delta = np.mean([trial(generator, systems, runs, tuner, gain) for _ in range(TRIALS)], axis=0)
    print(
        systems,
        runs,
        "yes" if tuner else "no",
        f"{variance**0.5:.2f}",
        f"{delta:.1f}",
        f"{called:.1%}",
        sep="\t",
        flush=True,
    )
