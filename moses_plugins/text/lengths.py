"""The limits that Moses' cleaning and GIZA++ put on a sentence pair."""

MAX_RATIO = 9


def within_ratio(first: int, second: int) -> bool:
    return max(first, second) <= MAX_RATIO * min(first, second)


def reason_to_drop(source: str, target: str, max_length: int) -> str | None:
    """Why training would leave a tokenized pair out."""
    lengths = len(source.split()), len(target.split())
    if not min(lengths):
        return "an empty side"
    if max(lengths) > max_length:
        return f"over {max_length} tokens"
    return None if within_ratio(*lengths) else f"a length ratio over {MAX_RATIO}"
