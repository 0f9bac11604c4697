"""What the lesson on models concludes, asks and explains."""

from pca_core.base.i18n import Message, msg
from pca_core.lessons.models import computation
from pca_core.lessons.models.computation import NeighbourTrial, RegressionTrial, try_regression
from pca_core.lessons.shared.fitting import FOLDS, NEIGHBOURS

NEIGHBOURS_FORMULAS = [r"T_{\text{held out}} = (X_{\text{held out}} - \bar x_{\text{train}})\, V_{k,\,\text{train}}"]
NEIGHBOURS_METHOD = msg(
    "Each digit is named by a vote of its {neighbours} nearest neighbours, in {folds}-fold cross-validation. PCA is "
    "fitted inside each fold, so held-out digits never shape the axes. Times were measured on this server, and are "
    "summed over the folds. The large dot marks the fewest components within one point of the best.",
    neighbours=NEIGHBOURS,
    folds=FOLDS,
)
REGRESSION_FORMULAS = [
    r"\hat\beta_k = \sum_{j=1}^{k} \frac{t_j^\top y}{(n-1)\,\lambda_j}\, v_j, \qquad "
    r"\operatorname{Var}(\hat\beta_k) = \frac{\sigma^2}{n-1} \sum_{j=1}^{k} \frac{v_j v_j^\top}{\lambda_j}"
]
REGRESSION_METHOD = msg(
    "{samples} samples of {rows} rows are drawn, with {inputs} equally correlated inputs. Collinearity makes the last "
    "eigenvalues small, and least squares divides by them. Regression on k components leaves those terms out, which "
    "trades variance for bias. With all components it is least squares.",
    samples=computation.SAMPLES,
    rows=computation.ROWS,
    inputs=len(computation.COEFFICIENTS),
)


def _cost_of_pca(trial: NeighbourTrial) -> Message:
    time = 1000 * trial.pca_seconds
    saved = round(1000 * trial.plain_seconds) - round(1000 * trial.seconds[trial.enough])  # as they are written
    if saved <= 0:
        return msg("PCA itself took {time:,.0f} ms, and saves no time here.", time=time)
    if saved > time:
        return msg("PCA itself took {time:,.0f} ms, which is less than it saved.", time=time)
    return msg("PCA itself took {time:,.0f} ms, which pays off only over many predictions.", time=time)


def neighbours_takeaway(trial: NeighbourTrial) -> list[Message]:
    """The fewest components that do, against all columns; then whether PCA repays its own time."""
    result = msg(
        "With k = {count}, {share:.1%} of digits are named correctly in {time:,.0f} ms; with all {columns} "
        "columns, {plain:.1%} in {plain_time:,.0f} ms.",
        count=trial.counts[trial.enough],
        share=trial.accuracies[trial.enough],
        time=1000 * trial.seconds[trial.enough],
        columns=trial.columns,
        plain=trial.plain_accuracy,
        plain_time=1000 * trial.plain_seconds,
    )
    return [result, _cost_of_pca(trial)]


def neighbours_exercise(trial: NeighbourTrial) -> tuple[Message, Message]:
    """A task on noise, and an answer with this trial's best count."""
    task = msg("Turn the noise up to 100%. Why does accuracy now fall again as k grows?")
    return task, msg(
        "Later components are mostly noise, and each one adds that noise to every distance. With the present "
        "settings, accuracy peaks at k = {count}, with {share:.1%}.",
        count=trial.counts[trial.accuracies.argmax()],
        share=trial.accuracies.max(),
    )


def regression_takeaway(trial: RegressionTrial, count: int) -> list[Message]:
    """Wrong signs and error on `count` components against least squares, and what that says of the rest."""
    if count == len(trial.errors):
        return [msg("With every component kept, regression on components is least squares. Keep fewer.")]
    plain, error = round(trial.errors[-1], 2), round(trial.errors[count - 1], 2)  # as they are written
    found = [
        msg(
            "Least squares gives {plain:.0%} of coefficients the wrong sign; with k = {count} it is {share:.0%}.",
            plain=trial.wrong_signs[-1],
            count=count,
            share=trial.wrong_signs[count - 1],
        ),
        msg("The error on new rows goes from {plain:.2f} to {error:.2f}.", plain=plain, error=error),
    ]
    if error < plain:
        found.append(msg("Here the dropped components held mostly noise."))
    elif error > plain:
        found.append(msg("Here the dropped components held part of the answer."))
    return found


def regression_exercise() -> tuple[Message, Message]:
    """A task and its answer, on uncorrelated inputs."""
    errors = try_regression(0.0).errors
    task = msg("Set the correlation to 0 and keep one component. Which regression predicts better, and why?")
    return task, msg(
        "Least squares, with an error of {plain:.2f} against {error:.2f}. PCA never looks at the outcome, and "
        "among uncorrelated inputs its first direction is an accident of the sample.",
        plain=errors[-1],
        error=errors[0],
    )
