"""Beta regression with a logit link and two crossed random intercepts.

The fit equals R's mgcv::gam(family = betar) with two s(…, bs = "re") terms: Laplace-approximate REML (Wood,
Pya and Säfken, 2016) over the precision and both variances, with observed information in the
log-determinant and expected information in the standard errors.
"""

from dataclasses import dataclass

import numpy as np
from scipy import linalg, optimize, sparse, special

from epicene.stats.crossed import two_way_variance
from epicene.stats.estimate import Array

EDGE = 100 * np.finfo(float).eps  # mgcv clamps responses this far from 0 and 1
_BOUNDS = [(-6.0, 18.0), (-10.0, 20.0), (-10.0, 20.0)]  # the logs of the precision and of both 1/variance


class NoFit(ArithmeticError):
    """The data do not determine the model."""


@dataclass(frozen=True)
class BetaFit:
    coefficients: Array
    model_se: Array
    clustered_se: Array | None
    precision: float
    item_sd: float
    name_sd: float
    clamped: int


def _polygammas(x: Array) -> tuple[Array, Array, Array]:
    """ψ, ψ' and ψ''. Differences of ψ are good to about 1e-7, and several times faster than scipy's own."""
    step = 2e-4 * x
    below, at, above = special.digamma(x - step), special.digamma(x), special.digamma(x + step)
    return at, (above - below) / (2 * step), (above - 2 * at + below) / step**2


class _Likelihood:
    """The log-likelihood and its derivatives, per row, in the linear predictor η and in θ = log precision."""

    def __init__(self, eta: Array, phi: float, log_y: Array, log_not_y: Array) -> None:
        eta = eta.clip(-60, 60)
        mu, nu = special.expit(eta), special.expit(-eta)
        a, b, slope = mu * phi, nu * phi, mu * nu
        curve = slope * (nu - mu)
        (a0, a1, a2), (b0, b1, b2) = _polygammas(a), _polygammas(b)
        d1, d2, d3 = phi * (log_y - log_not_y - a0 + b0), -(phi**2) * (a1 + b1), -(phi**3) * (a2 - b2)
        d1_theta, d2_theta = d1 - phi * (a * a1 - b * b1), 2 * d2 - phi**2 * (a * a2 + b * b2)
        self.value = float(
            (special.gammaln(phi) - special.gammaln(a) - special.gammaln(b) + a * log_y + b * log_not_y).sum()
        )
        self.value_theta = float((phi * special.digamma(phi) + a * (log_y - a0) + b * (log_not_y - b0)).sum())
        self.score, self.score_theta = d1 * slope, d1_theta * slope
        self.expected = -d2 * slope**2
        self.observed = self.expected - d1 * curve
        self.observed_eta = -(d3 * slope**3 + 3 * d2 * slope * curve + d1 * slope * (1 - 6 * slope))
        self.observed_theta = -(d2_theta * slope**2 + d1_theta * curve)


class _Problem:
    def __init__(self, y: Array, x: Array, items: Array, names: Array) -> None:
        self.x, self.fixed, self.logs = x, x.shape[1], (np.log(y), np.log1p(-y))
        self.sizes = [self.fixed, items.max() + 1, names.max() + 1]
        self.columns = items + self.fixed, names + self.fixed + self.sizes[1]
        self.cell = items * self.sizes[2] + names
        self.by_item, self.by_name = _indicators(items), _indicators(names)
        self.z = sparse.hstack([sparse.csr_array(x), self.by_item.T, self.by_name.T], format="csr")
        self.block = np.repeat([0, 1, 2], self.sizes)
        ridge = self.information(np.ones(len(y)), (self.block > 0).astype(float))
        self.beta = linalg.solve(ridge, self.z.T @ special.logit(y.clip(0.01, 0.99)), assume_a="pos")

    def information(self, weights: Array, penalty: Array) -> Array:
        """Z'WZ plus the penalty, block by block."""
        weighted, (_, items, names) = self.x * weights[:, None], self.sizes
        by_item, by_name = self.by_item @ weighted, self.by_name @ weighted
        cells = np.bincount(self.cell, weights, items * names).reshape(items, names)
        blocks = [
            [self.x.T @ weighted, by_item.T, by_name.T],
            [by_item, np.diag(cells.sum(1)), cells],
            [by_name, cells.T, np.diag(cells.sum(0))],
        ]
        return np.asarray(np.block(blocks) + np.diag(penalty))

    def penalty(self, rho: Array) -> Array:
        return np.repeat([0, *np.exp(rho[1:])], self.sizes)

    def mode(self, rho: Array) -> tuple[_Likelihood, float, Array]:
        """Newton's method on the coefficients: the likelihood, its penalised value and a Cholesky factor."""
        phi, penalty = float(np.exp(rho[0])), self.penalty(rho)

        def at(beta: Array) -> tuple[_Likelihood, float]:
            found = _Likelihood(self.z @ beta, phi, *self.logs)
            return found, found.value - float(penalty @ beta**2) / 2

        current, value = at(self.beta)
        for _ in range(200):
            try:
                factor = linalg.cholesky(self.information(current.observed, penalty))
            except linalg.LinAlgError:  # far from the mode, only the expected information is positive
                factor = linalg.cholesky(self.information(current.expected, penalty))
            step = linalg.cho_solve((factor, False), self.z.T @ current.score - penalty * self.beta)
            if np.abs(step).max() < 1e-7:
                return current, value, factor
            step /= max(1.0, np.abs(step).max() / 3)
            while (trial := at(self.beta + step))[1] < value - 1e-9 * (abs(value) + phi * len(self.x)):
                step /= 2
            self.beta, (current, value) = self.beta + step, trial
        raise NoFit

    def criterion(self, rho: Array) -> tuple[float, Array]:
        """Minus the restricted log-likelihood, and its gradient."""
        fit, value, factor = self.mode(rho)
        penalty, inverse = self.penalty(rho), linalg.cho_solve((factor, False), np.eye(len(factor)))
        (i, n), fixed = self.columns, inverse[:, : self.fixed]
        leverage = ((self.x @ fixed[: self.fixed] + 2 * fixed[i] + 2 * fixed[n]) * self.x).sum(1)
        leverage += inverse[i, i] + inverse[n, n] + 2 * inverse[i, n]
        # How the log-determinant moves as the mode does.
        pull = inverse @ (self.z.T @ (leverage * fit.observed_eta))
        by_theta = leverage @ fit.observed_theta + pull @ (self.z.T @ fit.score_theta) - 2 * fit.value_theta
        by_variance = np.bincount(
            self.block, penalty * (self.beta**2 + np.diag(inverse) - pull * self.beta) - 1
        )
        total = np.log(np.diag(factor)).sum() - value - float(rho[1:] @ self.sizes[1:]) / 2
        return float(total), np.array([by_theta, *by_variance[1:]]) / 2

    def clustered_variance(self, fit: _Likelihood, penalty: Array) -> Array:
        """A one-step jackknife over items and over names, with the random intercepts partialled out."""
        k, information = self.fixed, self.information(fit.observed, penalty)
        x = self.x - self.z[:, k:] @ linalg.solve(information[k:, k:], information[k:, :k], assume_a="sym")
        bread = information[:k, :k] - information[:k, k:] @ linalg.solve(
            information[k:, k:], information[k:, :k]
        )
        scores = x * fit.score[:, None]
        variances = []
        for members in (self.by_item, self.by_name):
            own = np.stack([members @ (x * (fit.observed * column)[:, None]) for column in x.T], axis=1)
            shifts = np.linalg.solve(bread - own, (members @ scores)[..., None])[..., 0]
            variances.append((shifts**2).sum(0) * (1 - 1 / len(shifts)))
        by_cell = (np.linalg.solve(bread, (_indicators(self.cell) @ scores).T) ** 2).sum(1)
        return two_way_variance(variances[0], variances[1], by_cell)


def _indicators(codes: Array) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(codes)), (codes, np.arange(len(codes)))))


def fit_beta(y: Array, x: Array, items: Array, names: Array, *, clustered: bool = True) -> BetaFit:
    """`x` starts with the intercept's column. `items` and `names` are integer labels."""
    inside = y.clip(EDGE, 1 - EDGE)
    if np.ptp(inside) < 1e-9 or np.linalg.matrix_rank(x.T @ x) < x.shape[1]:
        raise NoFit
    try:
        problem = _Problem(inside, x, *(np.unique(codes, return_inverse=True)[1] for codes in (items, names)))
        rho = _optimum(problem, inside)
        fit, penalty = problem.mode(rho)[0], problem.penalty(rho)
        model = np.diag(linalg.inv(problem.information(fit.expected, penalty)))[: problem.fixed]
        robust = problem.clustered_variance(fit, penalty) if clustered else None
    except (linalg.LinAlgError, ValueError) as error:
        raise NoFit from error
    if robust is not None:
        # The random intercepts absorb the intercept's variation, and the model's own error already holds it.
        robust[0] = max(robust[0], model[0])
    return BetaFit(
        coefficients=problem.beta[: problem.fixed],
        model_se=np.sqrt(model),
        clustered_se=None if robust is None else np.sqrt(robust),
        precision=float(np.exp(rho[0])),
        item_sd=float(np.exp(-rho[1] / 2)),
        name_sd=float(np.exp(-rho[2] / 2)),
        clamped=int((inside != y).sum()),
    )


def _optimum(problem: _Problem, y: Array) -> Array:
    mu = special.expit(problem.z @ problem.beta)
    precision = max(1.0, float(np.mean(mu * (1 - mu)) / (np.mean((y - mu) ** 2) + 1e-7)) - 1)
    spreads = [np.mean(problem.beta[problem.block == block] ** 2) + 1e-4 for block in (1, 2)]
    start = np.array([np.log(precision), *-np.log(spreads)])
    # The criterion's curvature is about half the number of rows, items and names. Scaling evens it out.
    scale = np.sqrt(np.array([len(y), *problem.sizes[1:]]) / 2)

    def scaled(point: Array) -> tuple[float, Array]:
        value, gradient = problem.criterion(point / scale)
        return value, gradient / scale

    bounds = [(low * s, high * s) for (low, high), s in zip(_BOUNDS, scale, strict=True)]
    options = {"gtol": 1e-4, "ftol": 1e-14, "maxls": 10}
    result = optimize.minimize(
        scaled, start * scale, jac=True, method="L-BFGS-B", bounds=bounds, options=options
    )
    at_bound = np.isclose(result.x[:, None], bounds).any(1)
    if np.abs(result.jac[~at_bound]).max(initial=0) > 0.05:
        raise NoFit
    return np.asarray(result.x / scale)
