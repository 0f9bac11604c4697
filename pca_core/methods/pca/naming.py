"""The user's names and flips. They belong to one fit, and pass only to a component that still matches."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pca_core.base.arrays import cosines
from pca_core.base.notices import Notice, warning
from pca_core.methods.pca.components import Components
from pca_core.spec import ComponentTag

SAME_COMPONENT = 0.95
_MOST_LOADINGS = 500


def _match(tag: ComponentTag, components: Components) -> tuple[str, float] | None:
    """The component that a tag describes, and the sign that points it the tag's way."""
    then = pd.Series(tag.loadings)
    shared = then.index.intersection(components.indicators)
    if len(shared) < max(2, len(then) / 2):
        return None
    congruence = np.nan_to_num(cosines(then[shared].to_numpy()[:, None], components.loadings.loc[shared].to_numpy())[0])
    best = int(np.abs(congruence).argmax())
    return (components.keys[best], np.sign(congruence[best])) if abs(congruence[best]) >= SAME_COMPONENT else None


def apply_tags(components: Components, tags: tuple[ComponentTag, ...]) -> tuple[Components, list[Notice]]:
    if not tags:
        return components, []
    flips, notices = pd.Series(1.0, components.keys), []
    names: dict[str, str] = {}
    for tag in tags:
        if (found := _match(tag, components)) is not None:
            flips[found[0]] = found[1]
            names |= {found[0]: tag.name} if tag.name else {}
        elif tag.name:
            notices.append(
                warning("name_dropped", "The name “{name}” was dropped: the result has changed.", name=tag.name)
            )
        else:
            notices.append(warning("flip_dropped", "A flip was dropped: that component has changed."))
    flipped = frozenset(flips.index[flips < 0])
    return replace(components.with_signs(flips.to_numpy()), names=names, flipped=flipped), notices


def retag(components: Components, key: str, name: str | None = None, flip: bool = False) -> tuple[ComponentTag, ...]:
    """The tags that keep what `components` now shows, with one of them renamed or flipped."""
    names = components.names | ({} if name is None else {key: name.strip()})
    tags = []
    for own in components.keys:
        turned = flip and own == key
        loadings = components.loadings[own] * (-1 if turned else 1)
        flipped = (own in components.flipped) != turned
        if flipped or names.get(own):
            strongest = loadings[loadings.abs().nlargest(_MOST_LOADINGS).index]
            tags.append(ComponentTag(strongest.to_dict(), names.get(own, ""), flipped))
    return tuple(tags)
