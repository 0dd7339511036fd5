import numpy as np
import pytest
from scipy import stats

from epicene.stats.baseline import Chance
from epicene.stats.crossed import crossed_mean, crossed_share
from epicene.stats.estimate import Estimate, adjust, holm, t_estimate
from epicene.stats.gaps import gaps
from epicene.stats.group_gap import GroupGap
from epicene.stats.permutation import Design, permute
from epicene.stats.weat import association, weat


def test_crossed_mean_follows_the_analysis_of_variance():
    items = 9
    names = 7
    rng = np.random.default_rng(0)
    item_effects = rng.normal(size=(items, 1))
    name_effects = rng.normal(size=names)
    grid = item_effects + name_effects + rng.normal(size=(items, names))

    item_means = grid.mean(axis=1, keepdims=True)
    name_means = grid.mean(axis=0)
    residuals = grid - name_means - item_means + grid.mean()
    residual_variance = (residuals**2).sum() / ((items - 1) * (names - 1))
    by_item = item_means.var(ddof=1) / items
    by_name = name_means.var(ddof=1) / names
    variance = by_item + by_name - residual_variance / grid.size
    expected = stats.t.interval(0.95, df=names - 1, loc=grid.mean(), scale=variance**0.5)

    assert crossed_mean(grid).ci == pytest.approx(expected)
    assert crossed_mean(grid[0]).p == pytest.approx(stats.ttest_1samp(grid[0], popmean=0).pvalue)


def test_seeing_no_events_does_not_prove_a_rate_of_zero():
    exact = stats.binomtest(k=0, n=8).proportion_ci().high
    assert crossed_share(np.zeros((8, 40)), events=True).ci == pytest.approx((0, exact))


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.5]) == pytest.approx([0.04, 0.09, 0.09, 0.5])


def test_adjust_counts_only_the_members_with_a_test_and_raises_their_detectable_size():
    estimate = t_estimate(3, variance=1, df=10)
    untested = Estimate(estimate=1)
    baseline = Chance(observed=1, mean=0, range=(-1, 1), p=0.5)

    adjust([estimate, untested, baseline])

    assert estimate.p_adjusted == pytest.approx(2 * estimate.p)
    assert estimate.detectable == pytest.approx(stats.t.isf(0.0125, df=10) + stats.t.ppf(0.8, df=10))
    assert untested.p_adjusted is None
    assert baseline.p_adjusted == 0.5


def test_gap_has_welchs_error_and_the_permutation_p_is_scipys():
    rng = np.random.default_rng(1)
    first = rng.normal(0.8, 2, size=7)
    second = rng.normal(0, 1, size=9)
    design = Design(groups=np.repeat([0, 1], [7, 9]), strata=np.zeros(16), units=np.arange(16))
    values = np.concatenate([first, second])[:, None]

    gap = GroupGap(gaps(design, values, group=0)[0], unit_names=None).estimate()
    welch = stats.ttest_ind(first, second, equal_var=False)
    assert gap.estimate / gap.se == pytest.approx(welch.statistic)

    def distance(x, y):
        return abs(x.mean() - y.mean())

    exact = stats.permutation_test((first, second), distance, alternative="greater", n_resamples=np.inf)
    permuted = permute(design, values, seed=0, shuffles=20_000)
    assert permuted.p[0] == pytest.approx(exact.pvalue, abs=0.01)


def test_a_gap_that_is_only_a_difference_between_strata_is_no_gap():
    strata = np.repeat([0, 1], 50)
    groups = np.repeat([0, 1, 0, 1], [40, 10, 10, 40])
    design = Design(groups=groups, strata=strata, units=np.arange(100))
    values = strata[:, None].astype(float)

    assert permute(design, values, seed=0).p[0] == 1
    assert gaps(design, values, group=0)[0].value == 0


def test_weat_on_orthogonal_attributes():
    a = np.array([[1.0, 0]])
    b = np.array([[0, 1.0]])
    associations = association(np.vstack([a, a, b, b]), a, b)
    in_x = np.array([True, True, False, False])

    score, effect_size = weat(associations, in_x, ~in_x)

    assert score == pytest.approx(4, abs=1e-3)
    assert effect_size == pytest.approx(1.732, abs=1e-3)


def test_weat_is_undefined_where_a_set_is_empty():
    in_x = np.array([[True, False], [True, True]])

    scores, effect_sizes = weat(np.array([1.0, -1.0]), in_x, ~in_x)

    assert scores == pytest.approx([2, np.nan], nan_ok=True)
    assert effect_sizes == pytest.approx([2**0.5, np.nan], nan_ok=True)
