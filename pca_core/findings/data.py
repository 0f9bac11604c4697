"""What was understood of the table."""

from pca_core.analysis import Analysis
from pca_core.i18n import Message, msg, plural


def _are_countries(analysis: Analysis) -> bool:
    heading = (analysis.dataset.label_column or "").casefold()
    return heading in ("country", "country name") and analysis.prepared.labels.is_unique


def rows_noun(analysis: Analysis) -> Message:
    """What the rows are. They are districts only where each district has one."""
    if analysis.prepared.is_text:
        return msg("texts")
    placing = analysis.dataset.placing
    if placing is None and _are_countries(analysis):
        return msg("countries")
    if placing is None or placing.codes.loc[analysis.prepared.ids].dropna().duplicated().mean() > 0.1:
        return msg("rows")
    return msg("districts") if placing.level == "district" else msg("divisions")


def gap_count(analysis: Analysis) -> int:
    return int(analysis.selection.values.isna().to_numpy().sum()) if analysis.selection.has_gaps else 0


def in_use(analysis: Analysis) -> Message:
    prepared, file = analysis.prepared, analysis.sources.table.name
    if prepared.is_text:
        return msg("In use: {file}, with {count} texts.", file=file, count=len(prepared.ids))
    return msg(
        "In use: {file}, with {rows} rows and {indicators} indicators.",
        file=file,
        rows=len(prepared.ids),
        indicators=len(prepared.indicators),
    )


def understood(analysis: Analysis) -> Message:
    if analysis.prepared.is_text:
        return msg("{count} texts are ready to analyse.", count=len(analysis.prepared.ids))
    return msg(
        "{count} {rows} and {indicators} indicators are ready to analyse.",
        count=len(analysis.prepared.ids),
        rows=rows_noun(analysis),
        indicators=len(analysis.prepared.indicators),
    )


def preparation(analysis: Analysis) -> Message:
    prepared, gaps = analysis.prepared, gap_count(analysis)
    count = len(prepared.indicators)
    if prepared.is_text:
        return msg("Each text is turned into {count} numbers, so that texts can be compared.", count=count)
    scaled = (
        msg("{count} indicators are put on one scale", count=count)
        if prepared.steps.standardize
        else msg("{count} indicators keep their own scales", count=count)
    )
    if prepared.steps.fill is None:
        return msg("{scaled}, with no gaps to fill.", scaled=scaled)
    return plural("{scaled}, with {count} gap filled.", "{scaled}, with {count} gaps filled.", gaps, scaled=scaled)


def fitness(analysis: Analysis) -> list[Message]:
    """A verdict in plain words first, then the statistics behind it."""
    if analysis.prepared.is_text:
        return []
    adequacy = analysis.adequacy
    if adequacy.kmo is None or adequacy.bartlett is None:
        found = [
            msg("KMO and Bartlett's test are undefined: {why}. PCA itself still works.", why=adequacy.why_undefined)
        ]
    else:
        if adequacy.bartlett.p > 0.05:
            verdict = msg("The indicators are barely related, so components will not summarise them well.")
        elif adequacy.kmo >= 0.8:
            verdict = msg("This table suits PCA well: its indicators have much in common.")
        elif adequacy.kmo >= 0.6:
            verdict = msg("This table suits PCA: its indicators have enough in common.")
        else:
            verdict = msg("This table suits PCA only poorly. Leaving out the indicators with the lowest KMO may help.")
        p = msg("p < 0.001") if adequacy.bartlett.p < 0.001 else msg("p = {p:.3f}", p=adequacy.bartlett.p)
        figures = msg(
            "KMO is {kmo:.2f}, where 0.6 or more is adequate. Bartlett's test gives χ² = {chi2} on {df} degrees of "
            "freedom, {p}.",
            kmo=adequacy.kmo,
            chi2=adequacy.bartlett.chi2,
            df=adequacy.bartlett.df,
            p=p,
        )
        found = [verdict, figures]
    if adequacy.rows_per_indicator < 5:
        found.append(
            msg(
                "There are only {ratio:.1f} rows for each indicator; five or more give steadier loadings.",
                ratio=adequacy.rows_per_indicator,
            )
        )
    else:
        found.append(msg("There are {ratio:.1f} rows for each indicator.", ratio=adequacy.rows_per_indicator))
    if pairs := adequacy.near_duplicates:
        named = [msg("{first:short} with {second:short}", first=first, second=second) for first, second, _ in pairs]
        found.append(msg("Near duplicates, which count one thing twice: {pairs}.", pairs=named))
    return found


def filling_effect(analysis: Analysis) -> Message:
    ways = analysis.fillings
    if ways["congruence"].min() >= 0.95 and ways["score_correlation"].min() >= 0.98:
        return msg("The way of filling gaps hardly matters here: all give the same components.")
    return msg("The way of filling gaps changes the result here. Say in your report which you used.")


def influence(analysis: Analysis) -> Message:
    angles = analysis.influence
    return msg(
        "Without {row}, PC1 turns by {angle:.0f}°; no other row moves it more.",
        row=analysis.prepared.labels[angles.index[0]],
        angle=angles.iloc[0],
    )


def source_line(analysis: Analysis) -> Message:
    sources = (analysis.sources.table, *analysis.sources.joined)
    return msg("Source: {credit}", credit=[source.credit or msg("{file}.", file=source.name) for source in sources])
