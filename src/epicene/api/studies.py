"""Study files: load one, describe one, or start a new one."""

import os
from pathlib import Path

from pydantic.json_schema import JsonSchemaValue

from epicene.decisions.rules import PlacedRule
from epicene.errors import InputError
from epicene.kinds import registry
from epicene.studies import starter
from epicene.studies.outline import outline_text
from epicene.studies.schema import Study
from epicene.studies.study_file import StudyFile, builtin_names
from epicene.wording import count

StudyLike = str | os.PathLike[str] | Study


def load_study(study: StudyLike) -> Study:
    """Load a study, and check it.

    Args:
        study: The name of a built-in study, the path of a study file, or a study that is already loaded.

    Returns:
        The study, with the keys of its file as attributes.

    Raises:
        InputError: If the file has a mistake. The message names its line.
    """
    if isinstance(study, Study):
        return study
    file = StudyFile(os.fspath(study))
    top_level = file.top_level()
    try:
        kind = registry.kind_claiming(top_level.data)
    except InputError as error:
        raise top_level.error(("kind",), str(error)) from None
    return file.parse(kind.schema, inline_sheets=kind.inline_sheets, check=kind.check)


def study_of_rule(rule: PlacedRule) -> Study:
    """The study that a rule names: a built-in one, or a file relative to the rules."""
    name = rule.rule.study or ""
    try:
        return load_study(name if name in builtin_names() else rule.folder / name)
    except InputError as error:
        raise rule.error(str(error)) from None


def size_in_words(study: Study) -> str:
    """How many requests a study makes, such as "360 texts"."""
    kind = registry.kind_of_study(study)
    return count(kind.count_requests(study), kind.request_noun)


def design_in_words(study: Study) -> str:
    """What `epicene show` prints."""
    kind = registry.kind_of_study(study)
    kind.check_design(study)
    return outline_text(study, kind.outline(study), requests=size_in_words(study))


def json_schema() -> JsonSchemaValue:
    """The JSON Schema of study files of every kind."""
    return starter.json_schema([kind.schema for kind in registry.KINDS])


def start_study(path: Path, base: str | None) -> None:
    """Write a new study file: a small example, or one that extends the study `base`."""
    if os.path.lexists(path):
        raise InputError(f"{path} exists, and is left as it is. Choose another name.")
    if base:
        study = load_study(base)
        keys = registry.kind_of_study(study).editable_keys(study)
        text = starter.extending_starter(base, keys, folder=path.parent)
    else:
        text = starter.blank_starter()
    starter.write_starter(path, text, json_schema())
