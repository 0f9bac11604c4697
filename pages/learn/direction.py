from pages.parts.row_choices import MOST_OPTIONS
from pages.shared import address, display
from pages.shared.lesson import PICTURE_HEIGHT, Lesson, Presets
from pca_core.base.i18n import msg
from pca_core.lessons.direction import computation as direction
from pca_core.lessons.direction import figures, findings, tables

PRESETS: Presets = {
    "tilted": (msg("A tilted cloud"), {}),
    "thin": (msg("A thin, falling cloud"), {"r": -0.95, "variance": 60}),
    "round": (msg("A round cloud"), {"r": 0, "variance": 100}),
    "table": (msg("Two columns of your table"), {"data": "table"}),
}

lesson = Lesson.begin("direction", msg("Which line through a cloud keeps the most of its spread?"))
t, height = lesson.t, PICTURE_HEIGHT + 30

lesson.presets(PRESETS)
if address.text("data") == "table":
    prepared = lesson.visit.analysis.prepared
    columns = {position: t.name(name) for position, name in enumerate(prepared.indicators[:MOST_OPTIONS])}
    first = lesson.choice(t("Horizontal"), "x", columns)
    second = lesson.choice(t("Vertical"), "y", {at: name for at, name in columns.items() if at != first})
    cloud = direction.table_cloud(prepared, first, second)
    if prepared.is_standardized:
        lesson.note(t("Standardised, as in your analysis."))
else:
    correlation = lesson.slider(t("Correlation"), "r", direction.CORRELATION, -0.95, 0.95, 0.05)
    variance = lesson.slider(t("Variance of y"), "variance", direction.VARIANCES[1], 5, 100, 5)
    cloud = direction.normal_cloud(correlation, variance)
revealed = lesson.guess(t("How much can one line hold?"), findings.GUESSES, findings.right_guess(cloud))
rotated = revealed and lesson.toggle(t("Turn the cloud instead"), "rotate")

if rotated:
    turn = lesson.drawn_at("turn", address.number("turn", 0, 0, direction.TURNS, 1))
    figure = figures.turning_cloud(cloud, turn, t, height)
    description = t("The cloud, turned until its principal axes are horizontal and vertical")
    lesson.chart("turning-cloud", figure, description, lambda: tables.turns(cloud, t))
else:
    angle = lesson.drawn_at("angle", address.number("angle", direction.START_ANGLE, 0, 180, direction.ANGLE_STEP))
    figure = figures.turning_line(cloud, angle, revealed, t, height)
    description = t("A cloud of points, a line through it, and the variance along and across the line")
    lesson.chart("turning-line", figure, description, lambda: tables.lines(cloud, t))
with lesson.picture:
    display.aside(t("Each arrow is one standard deviation long. The rings are contours of a normal density."))

lesson.conclude(findings.takeaway(cloud, revealed, rotated), findings.exercise())
lesson.mathematics(
    [r"\operatorname{Var}(Xu) = u^\top S\,u, \qquad \max_{\|u\|=1} u^\top S\,u = \lambda_1", r"S\,v_1 = \lambda_1 v_1"],
    msg(
        "X is the centred table, S its covariance matrix and u a direction. By Pythagoras, the variance along u "
        "and the residual variance add up to a constant, so the widest line is also the closest."
    ),
    direction.SNIPPET,
)
lesson.end()
