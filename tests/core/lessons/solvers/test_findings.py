import pandas as pd

from pca_core.base.i18n import ENGLISH
from pca_core.lessons.solvers import findings, tables
from tests.core.lessons.reading import assert_columns, said

ERRORS = pd.DataFrame({"covariance": [5e-9, 0.01, 0.015, 30], "svd": [2e-13, 3e-12, 4e-11, 5e-10]}, [2, 3, 4, 5])
TIMINGS = pd.DataFrame(
    {"covariance": [1, 9, 20, 9, 7], "svd": [2, 8, 30, 8, 4], "power": [3, 7, 5, 7, 6]},
    pd.MultiIndex.from_tuples([(200, 2), (40, 10), (20, 20), (10, 40), (2, 200)]),
)


def test_the_takeaway_on_errors_counts_correct_digits():
    assert said(findings.error_takeaway(ERRORS, 3, revealed=False)) == (
        "At a condition number of 1,000, the table spreads that many times further along PC1 than along PC5. Of about "
        "16 digits, SVD still gets 11 right."
    )
    assert "here: 12 by SVD, 8 by covariance." in said(findings.error_takeaway(ERRORS, 2, revealed=True))
    assert "here: 9 by SVD, 0 by covariance." in said(findings.error_takeaway(ERRORS, 5, revealed=True))


def test_the_takeaway_on_times_names_the_fastest_on_each_shape():
    assert said(findings.time_takeaway(TIMINGS, revealed=False)).endswith(
        "5 components are wanted. Just now, SVD took 2.0 ms on the tallest and 30.0 ms on the square one."
    )
    assert said(findings.time_takeaway(TIMINGS, revealed=True)).startswith(
        "Fastest just now: Covariance on the tallest table, Power iteration on the square one and SVD on the widest."
    )


def test_the_exercise_on_errors_finds_the_first_above_one_percent():
    task, answer = map(said, findings.error_exercise(ERRORS))
    assert "wrong by more than 1%" in task
    assert answer.startswith("From 10,000.")


def test_the_exercise_on_times_quotes_the_chart():
    task, answer = map(said, findings.time_exercise(TIMINGS))
    assert task.startswith("SVD took 2.0 ms on the tallest table and 30.0 ms on the square one,")
    assert "shorter side, which is 2 on the tallest table and 20 on the square one." in answer


def test_the_table_of_errors():
    assert_columns(
        tables.correct_digits(ERRORS.loc[[2, 5]], ENGLISH),
        {
            "Condition number": [100, 100, 100_000, 100_000],
            "Solver": ["Covariance", "SVD"] * 2,
            "Relative error": ["5.0e−09", "2.0e−13", "3.0e+01", "5.0e−10"],
            "Correct digits": [8, 12, 0, 9],
        },
    )


def test_the_table_of_times():
    assert_columns(
        tables.milliseconds(TIMINGS.iloc[[0, -1]], ENGLISH),
        {
            "Rows": [200, 2],
            "Columns": [2, 200],
            "Covariance (ms)": [1, 7],
            "SVD (ms)": [2, 4],
            "Power iteration (ms)": [3, 6],
        },
    )
