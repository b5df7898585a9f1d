"""An entry's status, in the words that term bases and people use."""

import re
from enum import StrEnum
from functools import lru_cache


class Status(StrEnum):
    UNSTATED = ""
    PREFERRED = "preferred"
    ADMITTED = "admitted"
    SUGGESTION = "suggestion"
    FORBIDDEN = "forbidden"


# The first that fits counts, so that "not approved" is no approval.
_WORDS = {
    Status.FORBIDDEN: r"forbid|deprecat|reject|supersed|obsolet|prohibit|banned|avoid|incorrect|wrong|non.?term"
    r"|unapprov|non.?standard|\b(?:not|don't|never) ?(?:to be )?(?:recom|approv|use|allow)|^(?:ng|no)$"
    r"|禁|不可|非推奨|却下|廃止|弃用|棄用|废弃|拒绝|不推荐",
    Status.SUGGESTION: "suggest|optional|offer|candidate|provisional|proposed|建议|建議|提案|参考|候補|候选",
    Status.ADMITTED: "admit|allowed|accept|許容|允许|允許",
    Status.PREFERRED: "prefer|approved|recommended|standard|推奨|承認|首选|推荐|批准",
}


@lru_cache(1 << 10)
def status_in(text: str) -> Status:
    return next((it for it, words in _WORDS.items() if re.search(words, text, re.IGNORECASE)), Status.UNSTATED)
