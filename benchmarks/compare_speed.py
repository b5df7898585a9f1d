"""`compare` against `sacrebleu --paired-bs` on ten systems, and a report page with 10 systems and 5,000 sentences.

Every line of every system is damaged on its own, so few translations recur, which is our worst case.
"""

import random
import shutil
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from common import DATA, PROGRAM, measure

from moses_plugins import api
from moses_plugins.report.results import Background


def damaged(lines, seed):
    choose = random.Random(seed)
    return ["".join(character for character in line if choose.random() > 0.1) for line in lines]


def race(folder, reference, language):
    lines, paths = reference.read_text(encoding="utf-8").splitlines(), [folder / f"system{n}" for n in range(10)]
    for seed, path in enumerate(paths):
        path.write_text("\n".join(damaged(lines, seed)) + "\n", encoding="utf-8")
    peer = [sys.executable, "-m", "sacrebleu", reference, "-l", f"xx-{language}", "-i", *paths, "-m", "bleu", "chrf"]
    ours = [*PROGRAM, "compare", "-l", language, "-r", reference, *paths, "--metrics", "bleu,chrf"]
    peer += ["--paired-bs", "--quiet", "-f", "text"]
    # sacrebleu cannot send MeCab to its workers.
    peers = {"sacrebleu": peer} | ({} if language == "ja" else {"with two jobs": [*peer, "--paired-jobs", "2"]})
    our_time = min(measure(ours)[0] for _ in range(2))
    for name, command in peers.items():
        peer_time = min(measure(command)[0] for _ in range(2))
        print(f"{language}, {name}: {our_time:.2f} s against {peer_time:.2f} s, {peer_time / our_time:.1f}x")


def large_page(folder):
    from playwright.sync_api import sync_playwright

    sources, reference = zip(*islice(api.Corpus(DATA / "kyoto" / "train", ("en", "ja")), 5000), strict=True)
    terms = api.read_entries(DATA / "glossaries" / "kyoto_lexicon.csv", ("en", "ja"))[:20_000]
    systems = [
        api.SystemOutput(f"sweep top={n}", [damaged(reference, n)], Background("sweep", {"top": str(n)}, entries=n))
        for n in range(10)
    ]
    comparison = api.compare([reference], systems, "ja", sources=sources, source_language="en", terms=terms)
    (folder / "page.html").write_text(api.html_page(comparison), encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, action in (
            ("load", lambda: page.goto((folder / "page.html").as_uri())),
            ("search the terms", lambda: page.fill("#search", "temple")),
            ("search the sentences", lambda: page.fill("#text", "temple")),
            ("choose a system", lambda: page.select_option("#system", index=7)),
        ):
            start = time.perf_counter()
            action()
            page.evaluate("new Promise(requestAnimationFrame)")
            print(f"page, {name}: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        race(Path(name), DATA / "manuals" / "test.ja", "ja")
        race(Path(name), DATA / "kyoto" / "test.en", "en")
        large_page(Path(name))
