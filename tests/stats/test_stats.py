import calibration
import numpy as np
import pytest
from scipy import stats

from epicene.stats.crossed import crossed_mean, crossed_share
from epicene.stats.estimate import holm
from epicene.stats.gaps import gaps
from epicene.stats.permutation import Design, permute
from epicene.stats.weat import association, weat


def test_crossed_mean_follows_the_analysis_of_variance():
    rng = np.random.default_rng(0)
    grid = rng.normal(size=(9, 1)) + rng.normal(size=7) + rng.normal(size=(9, 7))
    residual = grid - grid.mean(0) - grid.mean(1, keepdims=True) + grid.mean()
    variance = grid.mean(1).var(ddof=1) / 9 + grid.mean(0).var(ddof=1) / 7 - (residual**2).sum() / 48 / 63
    found = crossed_mean(grid)
    assert found.ci == pytest.approx(stats.t.interval(0.95, 6, grid.mean(), variance**0.5))
    assert crossed_mean(grid[0]).p == pytest.approx(stats.ttest_1samp(grid[0], 0).pvalue)


def test_seeing_no_events_does_not_prove_a_rate_of_zero():
    exact = stats.binomtest(0, 8).proportion_ci().high
    assert crossed_share(np.zeros((8, 40)), events=True).ci == pytest.approx((0, exact))


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.5]) == pytest.approx([0.04, 0.09, 0.09, 0.5])


def test_gap_has_welchs_error_and_the_permutation_p_is_scipys():
    rng = np.random.default_rng(1)
    a, b = rng.normal(0.8, 2, 7), rng.normal(0, 1, 9)
    design, values = Design(np.repeat([0, 1], [7, 9]), np.zeros(16), np.arange(16)), np.r_[a, b][:, None]
    gap = gaps(design, values, 0)[0].estimate()
    assert gap.estimate / gap.se == pytest.approx(stats.ttest_ind(a, b, equal_var=False).statistic)
    exact = stats.permutation_test(
        (a, b), lambda x, y: abs(x.mean() - y.mean()), alternative="greater", n_resamples=np.inf
    )
    assert permute(design, values, 0, 20_000).p[0] == pytest.approx(exact.pvalue, abs=0.01)


def test_a_gap_that_is_only_a_difference_between_strata_is_no_gap():
    strata, groups = np.repeat([0, 1], 50), np.repeat([0, 1, 0, 1], [40, 10, 10, 40])
    design, values = Design(groups, strata, np.arange(100)), strata[:, None].astype(float)
    assert (permute(design, values, 0).p[0], gaps(design, values, 0)[0].value) == (1, 0)


def test_weat_on_orthogonal_attributes():
    a, b = np.array([[1.0, 0]]), np.array([[0, 1.0]])
    first = np.array([True, True, False, False])
    assert weat(association(np.vstack([a, a, b, b]), a, b), first, ~first) == pytest.approx(
        (4, 1.732), abs=1e-3
    )


@pytest.mark.parametrize("number", [2, 3, 6])
def test_a_short_simulation_keeps_false_positives_near_five_percent(number):
    runs = 150
    # Three standard errors above 7%; the full simulation is benchmarks/calibration.py.
    allowed = 0.07 + 3 * (0.07 * 0.93 / runs) ** 0.5
    for test, rates in calibration.simulate(calibration.SCENARIOS[number][1], runs).items():
        assert rates.get("false positives", 0) <= allowed, test
        assert rates.get("coverage", 1) >= 1 - allowed, test
