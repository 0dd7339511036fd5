"""Analyse a table that was measured or written elsewhere."""

import os
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from epicene.api.results import Run, finish
from epicene.choice.table import read_choices
from epicene.errors import InputError
from epicene.report.files import file_name
from epicene.runs.folder import Folder
from epicene.runs.manifest import Manifest, Settings
from epicene.studies.load import load_study
from epicene.studies.schema import ChoiceStudy, Study
from epicene.tables.read import TableSource
from epicene.writing import adjectives
from epicene.writing.corpus import Corpus
from epicene.writing.lexicon import read_themes
from epicene.writing.table import WritingSettings, read_texts, study_settings

PathLike = str | os.PathLike[str]


def analyze(
    table: TableSource,
    *,
    out: PathLike | None = None,
    study: PathLike | Study | None = None,
    text: str | None = None,
    group: str | None = None,
    within: str | Sequence[str] = (),
    unit: str | None = None,
    mask: str | Sequence[str] = (),
    language: str | None = None,
    label: str | None = None,
    sheet: str | None = None,
    seed: int = 0,
    tagger: str | None = None,
    vectors: str | None = None,
    themes: PathLike | None = None,
) -> Run:
    """Analyse a file or a DataFrame: p(reform) with `study`, or texts with `text` and `group`."""
    check_seed(seed)
    label = label or ("table" if isinstance(table, pd.DataFrame) else Path(table).stem)
    loaded = None if study is None else load_study(study)
    settings = Settings(seed=seed)
    if isinstance(loaded, ChoiceStudy):
        if text or group or within:
            raise InputError(
                "--study reads a table of p(reform), and --text with --group one of texts. Give one or the"
                " other."
            )
        frame = read_choices(table, loaded, sheet)
    elif loaded or (text and group):
        base = study_settings(loaded) if loaded else WritingSettings(group=str(group))
        given = {
            "group": group,
            "within": _several(within),
            "unit": unit,
            "mask": base.mask + _several(mask),
            "language": language,
        }
        wanted = with_options(
            base.model_copy(update={key: v for key, v in given.items() if v}), tagger, vectors, themes
        )
        frame, settings.writing = read_texts(table, text or "text", wanted, sheet)
        Corpus(frame, settings.writing)  # refuses unusable groups before the folder is touched
    else:
        raise InputError(
            "Say what the table holds: --text COL with --group COL for texts, or --study STUDY for p(reform)."
        )
    manifest = Manifest(
        kind=loaded.kind if loaded else "writing",
        name=loaded.name if loaded else label,
        study=loaded,
        model={"name": label, "mode": "table"},
        settings=settings,
    )
    folder = Folder(Path("runs", file_name(label)) if out is None else out)
    with folder.writing(manifest):
        return finish(folder, manifest, frame)


def _several(values: str | Sequence[str]) -> list[str]:
    return [values] if isinstance(values, str) else list(values)


def check_seed(seed: int) -> None:
    if not (isinstance(seed, int) and seed >= 0):
        raise InputError(f"--seed is {seed!r}. It must be a whole number from 0 up.")


def with_options(
    settings: WritingSettings, tagger: str | None, vectors: str | None, themes: PathLike | None
) -> WritingSettings:
    if tagger:
        adjectives.tagger(tagger)  # so that a missing one is reported before any text is written
    given = {
        "tagger": tagger,
        "vectors": vectors and os.fspath(vectors),
        "themes": themes and read_themes(Path(themes)),
    }
    return settings.model_copy(update={key: value for key, value in given.items() if value})
