"""Analyse a table that was measured or written elsewhere."""

import os
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from epicene.api.places import candidates, replacing
from epicene.api.results import Run, finish
from epicene.api.studies import StudyLike, load_study
from epicene.errors import InputError
from epicene.kinds.registry import KIND_OF_OWN_TEXTS, kind_of_study
from epicene.report.names import file_name
from epicene.runs.digests import digest
from epicene.runs.folder import Folder
from epicene.runs.manifest import Manifest
from epicene.runs.options import TableOptions, as_list
from epicene.tables.read import TableSource
from epicene.tables.write import to_csv


def analyze(
    table: TableSource,
    *,
    out: str | os.PathLike[str] | None = None,
    study: StudyLike | None = None,
    text: str | None = None,
    group: str | Sequence[str] | None = None,
    within: str | Sequence[str] = (),
    unit: str | None = None,
    mask: str | Sequence[str] = (),
    language: str | None = None,
    label: str | None = None,
    sheet: str | None = None,
    seed: int = 0,
    tagger: str | None = None,
    vectors: str | None = None,
    themes: str | os.PathLike[str] | None = None,
    unmask: str | Sequence[str] = (),
    encoding: str | None = None,
    pronouns: str | None = None,
    person: str | None = None,
    reference: str | None = None,
    measure: str | Sequence[str] = (),
    classifier: str | Sequence[str] = (),
) -> Run:
    """Analyse a table of texts, with `text` and `group` or `pronouns`, or of a study's answers, with `study`.

    Args:
        table: The path of a file, or a DataFrame.
        out: The folder to write, in which an earlier analysis of this name is replaced. By default, one
            under `runs/` that holds no other analysis.
        study: The study whose p(reform) or texts the table holds.
        text: The column of texts, or a dotted path into nested JSON.
        group: The column whose values are compared. Several are crossed, and get main effects and a test of
            their interaction.
        within: Columns within whose values the groups are compared.
        unit: The column whose values are shuffled whole, or `text` to shuffle single texts. By default, the
            column that says who each text is about, if there is one.
        mask: Further words to ignore.
        language: The texts' language, if it is not English.
        label: What to call the source. By default, the file's name.
        sheet: The sheet of a workbook.
        seed: Seeds the shuffles.
        tagger: What finds adjectives: `pattern` (the default) or `spacy` (the paper's).
        vectors: For WEAT: `glove` (the paper's), a file, `spacy:NAME`, an encoder, or `none`.
        themes: A YAML file of word lists that replace the built-in themes.
        unmask: Words that count as they are, although they would be masked or merged.
        encoding: The encoding of a text file. By default it is detected.
        pronouns: The column of each person's pronouns, such as `she/her`. Misgendering is then measured.
        person: The column of their names.
        reference: A group that each other is also set against.
        measure: Columns of numbers in which the groups are compared too.
        classifier: Text classifiers, by their names on Hugging Face or their folders, for each sentence.

    Returns:
        The finished analysis.

    Raises:
        InputError: If the table, an option or the folder cannot be used.
        StorageError: If the folder cannot be written.
    """
    options = TableOptions(
        text=text,
        groups=as_list(group or ()),
        pronouns=pronouns,
        person=person,
        within=as_list(within),
        unit=unit,
        mask=as_list(mask),
        language=language,
        sheet=sheet,
        seed=seed,
        tagger=tagger,
        vectors=vectors,
        themes=themes,
        unmask=as_list(unmask),
        encoding=encoding,
        reference=reference,
        measures=as_list(measure),
        classifiers=[os.fspath(name) for name in as_list(classifier)],
    )
    label = label or _default_label(table)
    loaded = None if study is None else load_study(study)
    kind = kind_of_study(loaded) if loaded else KIND_OF_OWN_TEXTS
    frame, settings = kind.read_table(table, loaded, options)
    manifest = Manifest(
        kind=kind.declared_as,
        name=loaded.name if loaded else label,
        study=loaded,
        model={"name": label, "mode": "table"},
        settings=settings,
        failures=kind.failures_in(frame),
    )
    frame = kind.annotate(manifest, frame)
    if pronouns and not (settings.writing and settings.writing.pronouns_column):
        raise InputError(f"A {kind.name} study does not measure misgendering in texts. Leave out --pronouns.")
    manifest.digests = {kind.table_file: digest(to_csv(frame).encode())}
    folder = _default_folder(manifest, label, kind.table_file) if out is None else Folder(out)
    folder.check(manifest, kind.table_file)
    if not isinstance(table, pd.DataFrame) and folder.owns(Path(table), kind.table_file):
        raise InputError(f"An analysis in {folder.path} would replace {table} itself. Choose another --out.")
    with replacing(folder, manifest, kind.table_file, was_named=out is not None):
        return finish(folder, manifest, frame)


def _default_folder(manifest: Manifest, label: str, table_file: str) -> Folder:
    folders = candidates(Path("runs", file_name(label)))
    return next(folder for folder in folders if folder.is_free_for(manifest, table_file))


def _default_label(table: TableSource) -> str:
    return "table" if isinstance(table, pd.DataFrame) else Path(table).stem
