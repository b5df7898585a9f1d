"""What to ship, by how much and how sure, and what speaks against trusting that."""

from moses_plugins.report.results import Comparison, SystemResult

_OBEYED_ENOUGH = 0.99
_INTACT_ENOUGH = 0.995
_LENGTH_GAP = 0.03
_FEW_SENTENCES = 500


def _obeys(system: SystemResult) -> bool:
    return any(it.rate is not None and it.rate >= _OBEYED_ENOUGH for it in system.obedience)


def _keeps_values(system: SystemResult) -> bool:
    return system.values is None or system.values.rate is None or system.values.rate >= _INTACT_ENOUGH


def _candidates(comparison: Comparison) -> list[SystemResult]:
    """Of a sweep, only the member that dev chose, since choosing on the test set would flatter it."""
    starred = {system.background.family for system in comparison.systems if system.best_of_sweep}
    return [
        system
        for system in comparison.systems[1:]
        if not system.background.ablates and (system.best_of_sweep or system.background.family not in starred)
    ]


def _bleu(system: SystemResult) -> float:
    return system.scores["bleu"].mean


def chosen_system(comparison: Comparison) -> SystemResult:
    """A delivery must obey its glossary, so that comes before BLEU."""
    baseline, candidates = comparison.systems[0], _candidates(comparison)
    obeying = [system for system in candidates if _obeys(system)]
    if obeying and not _obeys(baseline):
        return max(obeying, key=_bleu)
    allowed = obeying if _obeys(baseline) else candidates
    better = [system for system in allowed if system.verdict == "better"]
    safer = [it for it in allowed if it.verdict != "worse" and _keeps_values(it) and not _keeps_values(baseline)]
    return max(better or safer, key=_bleu, default=baseline)


def _against_baseline(system: SystemResult) -> str:
    change, p_value = system.scores["bleu"].difference, system.p_value or 0
    assert change
    side, sure = "above" if change.delta >= 0 else "below", "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"
    doubt = "" if system.verdict in ("better", "worse") else ", which may be chance"
    interval = f"95% interval {change.low:+.2f} to {change.high:+.2f}"
    return f"{abs(change.delta):.2f} BLEU {side} the baseline ({interval}, {sure}){doubt}"


def answer(comparison: Comparison) -> str:
    baseline, chosen = comparison.systems[0], chosen_system(comparison)
    if not (candidates := _candidates(comparison)):
        return f"{baseline.name} scores {_bleu(baseline):.2f} BLEU. There is no other system to compare it with."
    if chosen is baseline:
        best = max(candidates, key=_bleu)
        reason = "no system that obeys the glossary" if _obeys(baseline) else "no system"
        return (
            f"Keep {baseline.name}: {reason} is detectably better. The best, {best.name}, is {_against_baseline(best)}."
        )
    rates = [(it, before) for it, before in zip(chosen.obedience, baseline.obedience, strict=True) if it.matches]
    obeyed = ""
    if _obeys(chosen):
        now, before = max(rates, key=lambda pair: pair[0].rate or 0)
        obeyed = f"obeys the glossary in {now.rate:.1%} of {now.matches} matches, against {before.rate:.1%}, and "
    elif chosen.values and baseline.values and _keeps_values(chosen) and not _keeps_values(baseline):
        obeyed = f"keeps all values in {chosen.values.rate:.1%} of sentences, against {baseline.values.rate:.1%}, and "
    return f"Ship {chosen.name}: it {obeyed}is {_against_baseline(chosen)}."


def warnings(comparison: Comparison) -> list[str]:
    baseline, chosen = comparison.systems[0], chosen_system(comparison)
    found = list(comparison.warnings)
    if len(comparison.systems) > 1 and any(system.scores["bleu"].spread is None for system in comparison.systems):
        found.append("With one tuning run, p covers the choice of test sentences but not the tuner's variance.")
    if (sentences := comparison.settings["sentences"]) < _FEW_SENTENCES:
        found.append(f"The test set has only {sentences} sentences.")
    if abs((chosen.length_ratio or 0) - (baseline.length_ratio or 0)) > _LENGTH_GAP:
        lengths = f"{chosen.length_ratio:.2f} against {baseline.length_ratio:.2f} of the reference's"
        found.append(f"The outputs differ in length, {lengths}, which alone moves BLEU.")
    if chosen.values and not _keeps_values(chosen):
        found.append(f"{chosen.name} keeps all values in only {chosen.values.rate:.1%} of the sentences that have any.")
    if chosen.obedience and not _obeys(chosen) and any(it.matches for it in chosen.obedience):
        found.append(f"{chosen.name} does not obey the glossary.")
    if any(it.forbidden for it in chosen.obedience):
        found.append(f"{chosen.name} writes forbidden terms.")
    return found
