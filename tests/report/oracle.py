"""Works a run's statistics out again from its matches, with numpy, scipy, choix and OpenSpiel.

Usage: oracle.py RUN DOCUMENT, where DOCUMENT is what --json printed. Points must be 3,1,0.
"""

import csv
import html
import json
import re
import sys
from collections import defaultdict
from pathlib import Path

import choix
import numpy as np
from open_spiel.python.egt import dynamics
from scipy import integrate, optimize, special, stats

run, document = Path(sys.argv[1]), json.loads(Path(sys.argv[2]).read_text())
Z = stats.norm.ppf(0.975)
ELO = 400 / np.log(10)


def table(name):
    with open(run / name, newline="") as file:
        return list(csv.DictReader(file))


def check(row, tolerance=1e-6, **expected):
    for column, value in expected.items():
        assert abs(float(row[column]) - value) <= tolerance, (row, column, value)


# For each ordered pair, a row a match: its score, rounds won and rounds lost.
rows = defaultdict(list)
for match in table("matches.csv"):
    a, b = match["strategy"], match["opponent"]
    score = {"win": 1, "draw": 0.5, "loss": 0}[match["result"]]
    won, lost = int(match["rounds_won"]), int(match["rounds_lost"])
    rows[a, b].append((score, won, lost))
    if a != b:
        rows[b, a].append((1 - score, lost, won))
scores = {pair: np.array(it)[:, 0] for pair, it in rows.items()}
margins = {pair: np.array(it)[:, 1] - np.array(it)[:, 2] for pair, it in rows.items()}
names = sorted({a for a, _ in rows})
entrants = [row["strategy"] for row in table("standings.csv")]
field = list(table("win_probability.csv")[0])[1:]
pairs = [(a, b) for a, b in scores if a < b]
count = len(scores[pairs[0]])
at = names.index


def check_pairs():
    assert len(table("pairs.csv")) == len(scores)
    for row in table("pairs.csv"):
        pair = row["strategy"], row["opponent"]
        wins = int(sum(scores[pair] == 1))
        low, high = stats.binomtest(wins, count).proportion_ci(method="wilsoncc")
        check(row, win_probability=wins / count, win_probability_low=low, win_probability_high=high)
        check(row, mean_margin=margins[pair].mean(), margin_sd=margins[pair].std(ddof=1))


def bound(points, extreme):
    """Tilts every pair towards one extreme until the score test rejects."""
    means, opponents = points.mean(axis=1), len(points)
    variances = points.var(axis=1, ddof=1) * (count - 1 / opponents) / count
    room = extreme - means.mean()

    def excess(tilt):
        tilted = (1 - tilt) * (variances + tilt * (extreme - means) ** 2)
        error = np.sqrt(tilted.sum() / count) / opponents
        return tilt * abs(room) - 3 / (2 * count * opponents) - Z * error

    return means.mean() + room * optimize.brentq(excess, 0, 1) if room else extreme


def check_standings():
    for row, rated in zip(table("standings.csv"), table("ratings.csv"), strict=True):
        met = [pair for pair in scores if pair[0] == row["strategy"] and pair[1] in field]
        points = np.array([np.interp(scores[pair], [0, 0.5, 1], [0, 1, 3]) for pair in met])
        check(row, points=points.sum(), points_per_match=points.mean())
        check(row, points_per_match_low=bound(points, 0), points_per_match_high=bound(points, 3))
        _, won, lost = np.concatenate([rows[pair] for pair in met]).sum(axis=0)
        check(row, round_win_rate=won / (won + lost))
        means = [margins[pair].mean() for pair in met]
        check(rated, population_return=np.mean(means), exploitability=-min(means))
        check(rated, aggregate_score=np.mean(means) + min(means))


def fit(shares):
    wins = np.zeros((len(names), len(names)))
    for (a, b), share in zip(pairs, shares, strict=True):
        wins[at(a), at(b)], wins[at(b), at(a)] = share, 1 - share
    strengths = choix.ilsr_pairwise_dense(wins, max_iter=100_000, tol=1e-13)
    return strengths - np.mean([strengths[at(name)] for name in entrants])


def check_ratings():
    weights = np.r_[np.ones(count), 0.5, 0.5]
    padded = [np.r_[scores[pair], 0, 1] for pair in pairs]
    shares = np.array([np.average(it, weights=weights) for it in padded])
    noise = np.array([np.cov(it, aweights=weights, ddof=0) for it in padded]) / (count + 1)
    strengths = fit(shares)
    slopes = optimize.approx_fprime(shares, fit, 1e-7)
    reach = Z * ELO * np.sqrt(slopes**2 @ noise)
    for row in table("ratings.csv"):
        rating, half = ELO * strengths[at(row["strategy"])], reach[at(row["strategy"])]
        check(row, 1e-5, rating=rating)
        check(row, 0.01, rating_low=rating - half, rating_high=rating + half)
    predicted = special.expit([strengths[at(a)] - strengths[at(b)] for a, b in pairs])
    missed = sum((shares - predicted) ** 2) - sum(noise) * (1 - (len(names) - 1) / len(pairs))
    check(document, unexplained_by_ratings=missed / (sum((shares - 0.5) ** 2) - sum(noise)))


def real_payoffs():
    def p_value(pair):
        wins, losses = sum(scores[pair] == 1), sum(scores[pair] == 0)
        return stats.chi2.sf((abs(wins - losses) - 1) ** 2 / (wins + losses), 1)

    payoffs = np.zeros((len(names), len(names)))
    for done, (a, b) in enumerate(sorted(pairs, key=p_value)):
        if p_value((a, b)) > 0.05 / (len(pairs) - done):
            break
        payoffs[at(a), at(b)] = 2 * scores[a, b].mean() - 1
    return payoffs - payoffs.T


def check_verdict(payoffs):
    beats = (payoffs > 0).astype(int)
    assert document["unbeaten"] == [it for it in entrants if not beats[:, at(it)].any()]
    assert document["cycles_of_three"] == np.trace(beats @ beats @ beats) // 3
    for cycle in document["cycles"]:
        assert all(beats[at(a), at(b)] for a, b in zip(cycle, np.roll(cycle, -1), strict=True))


def check_nash(payoffs):
    even = np.full(len(names), 1 / len(names))
    limits = [
        optimize.LinearConstraint(payoffs, ub=1e-9),
        optimize.LinearConstraint(np.ones(len(names)), 1, 1),
    ]
    mix = optimize.minimize(
        lambda mix: -special.entr(mix).sum(),
        even,
        bounds=[(1e-12, 1)] * len(names),
        constraints=limits,
        method="SLSQP",
        options={"ftol": 1e-14, "maxiter": 1000},
    ).x
    for row in table("ratings.csv"):
        place = at(row["strategy"])
        check(row, 1e-4, nash_weight=mix[place], nash_average=payoffs[place] @ mix)


def check_evolution(payoffs):
    def growth(_, shares):
        return dynamics.replicator(shares, payoffs @ shares)

    even = np.full(len(names), 1 / len(names))
    final = integrate.solve_ivp(growth, (0, 100), even, rtol=1e-10, atol=1e-30).y[:, -1]
    page = (run / "report.html").read_text(encoding="utf-8")
    legend = re.findall(r"</svg><bdi>(.*?)</bdi><span>(.*?)%", page)
    assert len(legend) == min(7, len(names))
    for name, percent in legend:
        percent = html.unescape(percent).lstrip("<>")
        check({name: percent}, 0.3, **{name: 100 * final[at(html.unescape(name))]})


check_pairs()
check_standings()
check_ratings()
check_verdict(real_payoffs())
if len(entrants) == len(names):
    check_nash(real_payoffs())
    check_evolution(real_payoffs())
