"""A Kaggle agent: beats the opponent's most frequent sign."""

from __future__ import annotations

from collections import Counter
from typing import Any

seen: Counter[int] = Counter()


def agent(observation: Any, configuration: Any) -> int:
    if observation.step == 0:
        return 0
    seen[observation.lastOpponentAction] += 1
    [(commonest, _)] = seen.most_common(1)
    return int((commonest + 1) % configuration.signs)
