"""The built-in tables."""

from dataclasses import dataclass, field
from functools import cache

from pca_core.analysis import Analysis
from pca_core.analysis.store import SHARED
from pca_core.base.i18n import Message, msg
from pca_core.base.resources import DATA
from pca_core.sources import Source, Sources
from pca_core.spec import Direction, PrepareSpec, Spec


@dataclass(frozen=True)
class Sample:
    file: str
    title: Message
    credit: Message
    spec: Spec = field(default_factory=Spec)


_BANGLADESH_DIRECTIONS: dict[str, Direction] = {
    "Population density (per km²)": "neither",
    "Urban population (%)": "neither",
    "Literacy, age 7+ (%)": "higher",
    "Students (% of population)": "neither",
    "Poverty rate (%)": "lower",
    "Internet use 2022 (%)": "higher",
    "Internet use 2024-25 (%)": "higher",
    "Financial account (%)": "higher",
    "Mobile banking account (%)": "higher",
    "Economic units per 1,000 people": "higher",
    "Persons engaged per 1,000 people": "higher",
    "Permanent establishments (% of units)": "higher",
}

SAMPLES = {
    "bangladesh": Sample(
        "bangladesh_districts.csv",
        msg("Bangladesh: 64 districts"),
        msg(
            "Bangladesh Bureau of Statistics (Census 2022, Poverty Map 2022, ICT Survey 2024-25, Economic Census "
            "2024), as transcribed by the Deshi Startup project."
        ),
        Spec(directions=_BANGLADESH_DIRECTIONS),
    ),
    "usarrests": Sample(
        "usarrests.csv",
        msg("USArrests: 50 states"),
        msg("Arrests per 100,000 residents in 1973, from R's datasets package."),
    ),
    "wine": Sample(
        "wine.csv",
        msg("Wine: 178 wines"),
        msg("Chemical analyses by M. Forina and others, from the UCI repository through scikit-learn."),
    ),
    "gapminder": Sample(
        "gapminder.csv",
        msg("Gapminder: countries, 1952-2007"),
        msg("Gapminder.org (CC BY), through Plotly."),
        Spec(
            directions={"Life expectancy (years)": "higher", "GDP per capita (US$)": "higher"},
            prepare=PrepareSpec(logs=("GDP per capita (US$)",)),
        ),
    ),
}


@cache
def _source(name: str) -> Source:
    sample = SAMPLES[name]
    return Source(sample.file, (DATA / "samples" / sample.file).read_bytes(), sample.credit)


def shared_sample(name: str) -> Analysis:
    """A new analysis of a sample, which shares its results with all others in the process."""
    return Analysis(Sources(_source(name)), SAMPLES[name].spec, SHARED)


def sample_in_use(analysis: Analysis) -> str | None:
    """Its key in `SAMPLES`; None for the user's own table."""
    return next((name for name, sample in SAMPLES.items() if analysis.sources.table.credit == sample.credit), None)
