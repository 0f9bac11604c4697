"""What was understood of the table."""

from pca_core.analysis import Analysis
from pca_core.base.i18n import Message, Translator, Verbatim, msg, plural
from pca_core.codebook.selection import ALL_YEARS
from pca_core.prepare.prepared import Feature

_SIGNIFICANT = 0.05
_GOOD_KMO, _ADEQUATE_KMO = 0.8, 0.6  # Kaiser's "meritorious" and "mediocre"
_ENOUGH_ROWS_EACH = 5  # for each indicator; the usual rule of thumb
_MOST_SHARING = 0.1  # of the rows; where more repeat a place, the rows are something smaller than places
_ALIKE_COMPONENTS, _ALIKE_SCORES = 0.95, 0.98  # congruence and correlation above which two fits read the same


def _are_countries(analysis: Analysis) -> bool:
    heading = (analysis.dataset.label_column or "").casefold()
    return heading in ("country", "country name") and analysis.prepared.labels.is_unique


def rows_noun(analysis: Analysis) -> Message:
    """What the rows are. They are districts only where each district has one."""
    if (noun := analysis.prepared.wording.rows) is not None:
        return noun
    placing = analysis.dataset.placing
    if placing is None and _are_countries(analysis):
        return msg("countries")
    if placing is None or placing.codes.loc[analysis.prepared.ids].dropna().duplicated().mean() > _MOST_SHARING:
        return msg("rows")
    return placing.geography.words.plural


def dated(analysis: Analysis, what: Message | str) -> Message | str:
    """`what` with the year or years that it is of, where the table has more than one."""
    year, years = analysis.selection.year, analysis.dataset.years
    if year is None or years is None:
        return what
    if year != ALL_YEARS:
        return msg("{what} in {year}", what=what, year=year)
    analysed = years.loc[analysis.prepared.ids]
    return msg("{what} over {first} to {last}", what=what, first=analysed.min(), last=analysed.max())


def dated_title(analysis: Analysis, title: str, t: Translator) -> str:
    """As `dated`, for a title that is already in the reader's language."""
    found = dated(analysis, Verbatim(title))
    return t(found) if isinstance(found, Message) else title


def counted_rows(analysis: Analysis) -> Message | str:
    """The analysed rows as a phrase, such as “64 districts in 2022”."""
    return dated(analysis, msg("{count} {rows}", count=len(analysis.prepared.ids), rows=rows_noun(analysis)))


def gap_count(analysis: Analysis) -> int:
    """The number of empty cells among the chosen rows and indicators, before any is filled."""
    return int(analysis.selection.values.isna().to_numpy().sum()) if analysis.selection.has_gaps else 0


def in_use(analysis: Analysis) -> Message:
    """The file's name with its counts of rows and indicators."""
    prepared = analysis.prepared
    plain = dated(analysis, msg("{count} rows", count=len(prepared.ids)))
    rows = counted_rows(analysis) if prepared.wording.rows else plain
    return prepared.wording.in_use.filled(file=analysis.sources.table.name, rows=rows, indicators=len(prepared.terms))


def understood(analysis: Analysis) -> Message:
    """What the table was taken to be: how many of which rows, on how many indicators."""
    prepared = analysis.prepared
    return prepared.wording.understood.filled(rows=counted_rows(analysis), indicators=len(prepared.terms))


def _verdict(kmo: float, p: float) -> Message:
    if p > _SIGNIFICANT:
        return msg("The indicators are barely related, so components will not summarise them well.")
    if kmo >= _GOOD_KMO:
        return msg("This table suits PCA well: its indicators have much in common.")
    if kmo >= _ADEQUATE_KMO:
        return msg("This table suits PCA: its indicators have enough in common.")
    return msg("This table suits PCA only poorly. Leaving out the indicators with the lowest KMO may help.")


def _tests(analysis: Analysis) -> list[Message]:
    adequacy = analysis.adequacy
    if adequacy.kmo is None or (bartlett := adequacy.bartlett) is None:
        why = adequacy.why_undefined
        return [msg("KMO and Bartlett's test are undefined: {why}. PCA itself still works.", why=why)]
    figures = msg(
        "KMO is {kmo:.2f}, where 0.6 or more is adequate. Bartlett's test gives χ² = {chi2} on {freedom}, {p}.",
        kmo=adequacy.kmo,
        chi2=bartlett.chi2,
        freedom=plural("{count} degree of freedom", "{count} degrees of freedom", bartlett.df),
        p=msg("p < 0.001") if bartlett.p < 0.001 else msg("p = {p:.3f}", p=bartlett.p),
    )
    return [_verdict(round(adequacy.kmo, 2), bartlett.p), figures]


def _rows_each(ratio: float) -> Message:
    few = msg("There are only {ratio:.1f} rows for each indicator; five or more give steadier loadings.", ratio=ratio)
    return few if ratio < _ENOUGH_ROWS_EACH else msg("There are {ratio:.1f} rows for each indicator.", ratio=ratio)


def fitness(analysis: Analysis) -> list[Message]:
    """A verdict in plain words first, then the statistics behind it. Each figure is judged as it is printed."""
    if not analysis.prepared.has(Feature.ADEQUACY):
        return []
    adequacy = analysis.adequacy
    found = [*_tests(analysis), _rows_each(round(adequacy.rows_per_indicator, 1))]
    if pairs := adequacy.near_duplicates:
        named = [msg("{first:short} with {second:short}", first=first, second=second) for first, second, _ in pairs]
        found.append(msg("Near duplicates, which count one thing twice: {pairs}.", pairs=named))
    return found


def filling_effect(analysis: Analysis) -> Message:
    """Whether another way of filling gaps would give other components."""
    ways = analysis.fillings
    if ways["congruence"].min() >= _ALIKE_COMPONENTS and ways["score_correlation"].min() >= _ALIKE_SCORES:
        return msg("The way of filling gaps hardly matters here: all give the same components.")
    return msg("The way of filling gaps changes the result here. Say in your report which you used.")


def influence(analysis: Analysis) -> Message:
    """The row that sways PC1 most, and by what angle."""
    row, angle = analysis.prepared.labels[analysis.influence.index[0]], analysis.influence.iloc[0]
    return msg("Without {row}, PC1 turns by {angle:.0f}°; no other row moves it more.", row=row, angle=angle)


def source_line(analysis: Analysis) -> Message:
    """A sample's credit, and the names of the user's own files."""
    sources = (analysis.sources.table, *analysis.sources.joined)
    credit, files = sources[0].credit, [source.name for source in sources if source.credit is None]
    if credit is not None and files:
        return msg("Source: {credit} Also {files}.", credit=credit, files=files)
    return msg("Source: {credit}", credit=credit or msg("{file}.", file=files))
