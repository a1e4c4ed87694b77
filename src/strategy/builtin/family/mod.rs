//! Well-known kinds of strategy, for any game. Most have parameters.

register! {
    nash,
    constant,
    biased,
    cycle,
    de_bruijn,
    beat_last,
    win_stay_lose_shift,
    decayed_frequency,
    markov,
    history,
    regret,
    bandit,
}
