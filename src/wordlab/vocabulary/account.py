"""What a sample's statistics come to, in sentences for the terminal and the report."""

from collections.abc import Mapping
from typing import Any

from wordlab.terminal.plurals import counted
from wordlab.vocabulary.filters import AS_GIVEN

NOTABLE_LOSS = 0.05


def account(statistics: Mapping[str, Any], rule: str) -> list[str]:
    how = "taken as they are" if rule == AS_GIVEN else f"under `tokens: {rule}`"
    read = (
        f"read {counted(statistics['articles'], 'article')} and kept "
        f"{statistics['tokens']:,} tokens, {how}; "
        f"the vocabulary has {statistics['vocabulary']:,} words"
    )
    if statistics.get("phrases"):
        read += f", with {counted(statistics['phrases'], 'phrase')}"
    return list(filter(None, [read, loss_note(statistics, rule), cap_note(statistics)]))


def cap_note(statistics: Mapping[str, Any]) -> str | None:
    """What `max_final_vocab` took, if anything."""
    if not (tokens := statistics["removed_by_max_final_vocab"]):
        return None
    return (
        f"`max_final_vocab` leaves out the words seen under {statistics['effective_min_count']:,} "
        f"times, and with them {tokens / statistics['tokens']:.1%} more of the tokens than "
        "`min_count` does; raise it, or set it to null, to keep them"
    )


def loss_note(statistics: Mapping[str, Any], rule: str) -> str | None:
    """What the token rule lost, if that is much."""
    if statistics.get("lost_share", 0) < NOTABLE_LOSS:
        return None
    lost = ", ".join(f"{word[:40]} ({count:,})" for word, count in statistics["commonest_losses"])
    return (
        f"`tokens: {rule}` drops or cuts {statistics['lost_share']:.1%} of the words, "
        f"most often {lost}; `tokens: words` keeps them"
    )
