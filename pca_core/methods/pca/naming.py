"""The user's names and flips. Each belongs to a pattern of loadings, and shows on the component that has it."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pca_core.base.arrays import Floats, cosines
from pca_core.methods.pca.components import Components
from pca_core.spec import ComponentTag

SAME_COMPONENT = 0.95  # Tucker's congruence, from which two components are taken as equal
_IDENTICAL = 1 - 1e-9
_MOST_LOADINGS = 500  # kept in a tag, the strongest first

Tags = tuple[ComponentTag, ...]


def _congruence(tag: ComponentTag, loadings: pd.DataFrame) -> Floats:
    """With each column; 0 where they have under half of the tag's indicators."""
    then = pd.Series(tag.loadings)
    shared = then.index.intersection(loadings.index)
    if len(shared) < max(2, len(then) / 2):
        return np.zeros(loadings.shape[1])
    return np.nan_to_num(cosines(then[shared].to_numpy()[:, None], loadings.loc[shared].to_numpy())[0])


def _shown(tags: Tags, loadings: pd.DataFrame) -> dict[str, tuple[ComponentTag, float]]:
    """By component, the tag that is most like it (the newest among equals), and their signed congruence."""
    found = []
    for tag in tags:
        congruence = _congruence(tag, loadings)
        best = np.abs(congruence).argmax()
        if abs(congruence[best]) >= SAME_COMPONENT:
            found.append((loadings.columns[best], (tag, congruence[best])))
    return dict(sorted(found, key=lambda match: round(abs(match[1][1]), 9)))


def named_components(components: Components, tags: Tags) -> Components:
    """The components with the names of the tags that match them, and pointing as those do."""
    if not tags:
        return components
    shown = _shown(tags, components.loadings)
    flipped = frozenset(key for key, (_, congruence) in shown.items() if congruence < 0)
    turned = components.with_signs(np.array([-1.0 if key in flipped else 1.0 for key in components.keys]))
    return replace(turned, names={key: tag.name for key, (tag, _) in shown.items() if tag.name}, flipped=flipped)


def retagged(tags: Tags, components: Components, key: str, name: str | None = None, flip: bool = False) -> Tags:
    """`tags` with a new name, or a flip, for the component `key` of `components`. Other components' tags all stay."""
    loadings = components.loadings * [-1 if own in components.flipped else 1 for own in components.keys]
    tag, congruence = _shown(tags, loadings).get(key, (ComponentTag({}), 1))
    name, flipped = tag.name if name is None else name.strip(), bool(congruence < 0) != flip
    others = tuple(other for other in tags if abs(_congruence(other, loadings[[key]])[0]) < _IDENTICAL)
    if not (name or flipped or key in _shown(others, loadings)):
        return others
    strongest = loadings[key][loadings[key].abs().nlargest(_MOST_LOADINGS).index]
    return (*others, ComponentTag((-strongest if flipped else strongest).to_dict(), name, flipped))
