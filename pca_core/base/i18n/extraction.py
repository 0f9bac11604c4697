"""`make messages`: finds every message in the source, and brings each language's catalogue up to date."""

import argparse
import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from pca_core.base.i18n.catalogues import FOLDER, NAME_CONTEXT, NOTICE_WORDINGS, languages

# The positions of the arguments that are text. Babel's own scanner is not used: it reads tokens, and misses a message
# inside an f-string or after a computed first argument.
_MARKERS = {
    **dict.fromkeys(("msg", "t", "briefly", "in_full", "self"), (0,)),
    **dict.fromkeys(("notice", "warning", "InputError", "StorageError"), (1,)),
    "plural": (0, 1),
    "known_name": (0,),
}
_CHECKOUT = Path(__file__).resolve().parents[3]


def marked_calls(source: str) -> Iterator[tuple[str, list[ast.expr]]]:
    """Each call that marks text, in reading order: its name and its text arguments."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        # A logger's `warning` is not ours.
        is_method = isinstance(call.func, ast.Attribute) and name == "warning"
        if name in _MARKERS and not is_method and len(call.args) > _MARKERS[name][-1]:
            yield name, [call.args[position] for position in _MARKERS[name]]


def source_files() -> list[Path]:
    folders = (sorted((_CHECKOUT / folder).rglob("*.py")) for folder in ("pages", "pca_core"))
    return [_CHECKOUT / "app.py", *(path for folder in folders for path in folder)]


def template() -> Catalog:
    """Every message with the files that use it. Lines are left out, so that moving code changes no catalogue."""
    found = Catalog()
    for path in source_files():
        place = (path.relative_to(_CHECKOUT).as_posix(), None)
        for marker, arguments in marked_calls(path.read_text(encoding="utf-8")):
            texts = tuple(str(each.value) for each in arguments if isinstance(each, ast.Constant))
            if len(texts) == len(arguments):
                context = NAME_CONTEXT if marker == "known_name" else None
                found.add(texts if len(texts) > 1 else texts[0], locations=[place], context=context)  # type: ignore[list-item]
    return found


def notice_wordings() -> str:
    """As JSON, the English of every notice by its code, for reading the notices in a saved project."""
    found: dict[str, set[str]] = {}
    for path in source_files():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("notice" | "warning"), [ast.Constant(str(code)), ast.Constant(str(text))]):
                    found.setdefault(code, set()).add(text)
    lines = (f"{json.dumps(code)}: {json.dumps(sorted(found[code]), ensure_ascii=False)}" for code in sorted(found))
    return "{\n" + ",\n".join(lines) + "\n}\n"


def update(language: str, messages: Catalog) -> list[str]:
    """Rewrites a language's catalogue, or starts it, and returns the messages that still need a translator."""
    path = FOLDER / f"{language}.po"
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file, abort_invalid=True)
    else:
        heading = "# PCA Atlas. See docs/languages.md."
        catalogue = Catalog(language, header_comment=heading, project="PCA Atlas", fuzzy=False)
    catalogue.update(messages, update_creation_date=False)
    for message in catalogue:
        # Babel takes "5% of" for a printf placeholder, and editors would then refuse a right translation.
        message.flags.discard("python-format")
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    # Babel fills these with stand-ins such as FULL NAME.
    unused = r'(?m)^"(Report-Msgid-Bugs-To|POT?-\w+-Date|Last-Translator|Language-Team|Generated-By):.*\n'
    path.write_text(re.sub(unused, "", path.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
    waiting = [each for each in catalogue if each.id and (each.fuzzy or not all(each.string or [""]))]
    return [each.id if isinstance(each.id, str) else each.id[0] for each in waiting]


def main() -> None:
    parser = argparse.ArgumentParser(description="Updates the catalogues, and lists what is left to translate.")
    parser.add_argument("new", nargs="*", metavar="LANGUAGE", help="the code of a language to start, such as hi")
    codes, messages = sorted({*languages(), *parser.parse_args().new} - {"en"}), template()
    NOTICE_WORDINGS.write_text(notice_wordings(), encoding="utf-8", newline="\n")
    for language in codes:
        waiting = update(language, messages)
        print(f"{language}: {len(waiting)} of {len(messages)} messages to translate", *waiting, sep="\n  ")


if __name__ == "__main__":
    main()
