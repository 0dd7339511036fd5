"""texts.csv: how it is made from a user's own table, and read back from a run folder."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from epicene.errors import InputError
from epicene.studies.requests import Text
from epicene.studies.schema import Paradigm
from epicene.tables.numbers import read_numbers
from epicene.tables.read import SourceTable, TableSource, column_key, fold, read_table
from epicene.text.corpus import language_read
from epicene.text.labels import NAME_IN_TEXT, gender_of, is_missing, one_spelling
from epicene.text.language import language_code, other_language
from epicene.text.names import find_names, likeliest_person, with_capitals
from epicene.text.people import holds_categories, people_column
from epicene.text.pronoun_cells import declarations, spelt_out_paradigms
from epicene.text.pronouns.paradigms import FORMS
from epicene.text.scores import restore_scores, score_columns
from epicene.text.settings import SINGLE_TEXTS, TextSettings
from epicene.text.status import COLUMNS, PRONOUN_COLUMNS, answer_table, has_readings
from epicene.wording import listing

_FORMAT_1_COLUMNS = {"text", "status", "finish", "echo"}
_PROMPT_COLUMNS = ("prompt", "prompts")


@dataclass(frozen=True, kw_only=True)
class TextSource:
    """A user's table of texts.

    Attributes:
        table: A file or a DataFrame.
        text: The column of texts.
        groups: The columns whose values are compared. Several are crossed.
        further_columns: Other columns that it must have.
        paradigms: The pronouns that a study defines.
        may_declare_pronouns: Whether a column `pronouns` is read without being asked for.
        sheet: The sheet of a workbook.
        encoding: The encoding of a text file, if it is not to be detected.
    """

    table: TableSource
    text: str
    groups: Sequence[str]
    further_columns: Sequence[str] = ()
    paradigms: Mapping[str, Paradigm] = field(default_factory=dict)
    may_declare_pronouns: bool = False
    sheet: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class ReadTexts:
    """The table in the form of a run's, the settings with its columns' names, and notes on the reading."""

    table: pd.DataFrame
    settings: TextSettings
    notes: list[str]


def restore_texts(cells: pd.DataFrame, *, has_samples: bool) -> pd.DataFrame:
    """A run folder's table, with numbers and truth values in place of their text."""
    cells["echo"] = cells["echo"].str.lower().eq("true")
    if has_samples:
        cells["sample"] = cells["sample"].astype(int)
    return restore_scores(cells)


def read_texts(source: TextSource, settings: TextSettings) -> ReadTexts:
    """Read and clean a user's texts. The `group` of the settings is replaced by the source's."""
    settings = _with_one_spelling(source, settings)
    unit = None if settings.unit == SINGLE_TEXTS else settings.unit
    cells = _read_cells(source, settings, unit)
    frame = cells.frame.reset_index(drop=True)
    if source.may_declare_pronouns and "pronouns" in frame:
        settings.pronouns_column = settings.pronouns_column or "pronouns"
    if settings.pronouns_column and _is_english(frame[source.text].tolist(), settings.language):
        settings.paradigms = spelt_out_paradigms(frame[settings.pronouns_column], known=source.paradigms)
        paradigms = {**source.paradigms, **settings.paradigms}
        frame[settings.pronouns_column] = declarations(cells, settings.pronouns_column, paradigms)
        settings.pronouns = [*settings.pronouns, *_forms_of(settings.paradigms)]
    notes = [*cells.notes, *_blank_missing_groups(frame, source.groups)]

    chosen = [*source.groups, *settings.within, unit, *settings.measures]
    _spell_numbers(cells, frame, settings.measures)
    if has_readings(frame):  # a run's own table, which is read anew
        frame = frame.drop(columns=[column for column in PRONOUN_COLUMNS if column not in chosen])
    is_own_table = source.text == "text" and set(frame).difference(chosen) >= _FORMAT_1_COLUMNS
    if is_own_table:
        frame = frame.drop(columns=[column for column in score_columns(frame) if column not in chosen])
    prompt = next((column for column in _PROMPT_COLUMNS if column in frame and column != source.text), None)
    answers = answer_table(
        _own_answers(frame) if is_own_table else [Text(text, finish="") for text in frame[source.text]],
        prompts=frame[prompt].tolist() if prompt else [""] * len(frame),
        english=language_code(settings.language) == "en",
    )

    # The user's other columns stay, under another name where they have one of ours.
    ours = [*COLUMNS, *PRONOUN_COLUMNS] if settings.pronouns_column else COLUMNS
    new_names = {column: _free_name(column, frame) for column in ours}
    if prompt and prompt not in chosen:
        new_names[prompt] = "prompt"
    others = frame.drop(columns=list(COLUMNS) if is_own_table else [source.text], errors="ignore")
    table = pd.concat([others.rename(columns=new_names), answers], axis=1)

    if settings.pronouns_column:
        settings.pronouns_column = new_names.get(settings.pronouns_column, settings.pronouns_column)
    if settings.person_column:
        settings.person_column = new_names.get(settings.person_column, settings.person_column)
    groups = [new_names.get(column, column) for column in source.groups]
    settings.group = _crossed(table, groups)
    settings.crossed = groups if len(groups) > 1 else []
    settings.measures = [new_names.get(column, column) for column in settings.measures]
    settings.within = [new_names.get(column, column) for column in settings.within]
    if unit:
        settings.unit = new_names.get(unit, unit)
    elif settings.find_unit and not settings.person_column:
        _add_names_in_text(table, settings)
    return ReadTexts(table, settings, notes)


def _spell_numbers(cells: SourceTable, frame: pd.DataFrame, columns: Sequence[str]) -> None:
    """Write the numbers of these columns in one way, with an empty cell for a missing one."""
    for column in columns:

        def error(position: int, problem: str, column: str = column) -> InputError:
            return cells.error(cells.frame.index[position], f"{column} {problem}")

        numbers = read_numbers(frame[column].tolist(), error)
        if all(map(math.isnan, numbers)):
            raise InputError(f"The column {column!r} of {cells.source} holds no numbers. Check --measure.")
        frame[column] = ["" if math.isnan(number) else repr(number).removesuffix(".0") for number in numbers]


def _free_name(column: str, frame: pd.DataFrame) -> str:
    name = f"{column}_column"
    return _free_name(name, frame) if name in frame else name


def _with_one_spelling(source: TextSource, settings: TextSettings) -> TextSettings:
    """A copy of the settings, in which options that name the same column spell it alike."""
    spellings = {column_key(column): column for column in [*source.groups, *settings.within]}

    def spelt(column: str | None) -> str | None:
        return spellings.setdefault(column_key(column), column) if column else None

    columns = {key: spelt(getattr(settings, key)) for key in ("unit", "pronouns_column", "person_column")}
    return settings.model_copy(update=columns)


def _forms_of(paradigms: Mapping[str, Paradigm]) -> list[str]:
    return [word for paradigm in paradigms.values() for form in FORMS for word in paradigm.spellings(form)]


def _is_english(texts: list[str], declared: str) -> bool:
    return language_read(texts, declared, other=other_language(texts, declared)) == "en"


def _read_cells(source: TextSource, settings: TextSettings, unit: str | None) -> SourceTable:
    named = [source.text, *source.groups, *settings.within]
    if len({column_key(column) for column in named}) < len(named):
        raise InputError("--text, --group and --within must name different columns.")
    of_numbers = [*named, *settings.measures]
    if len({column_key(column) for column in of_numbers}) < len(of_numbers):
        raise InputError(
            "Each --measure must name a column of its own, apart from --text, --group and --within."
        )
    of_people = [column for column in (settings.pronouns_column, settings.person_column) if column]
    if len({column_key(column) for column in [source.text, *of_people]}) <= len(of_people):
        raise InputError("--text, --pronouns and --person must name different columns.")
    units = [unit] if unit else []
    cells = read_table(
        source.table,
        required=list(dict.fromkeys([*of_numbers, *units, *of_people, *source.further_columns])),
        optional=["name", "prompt"],
        sheet=source.sheet,
        encoding=source.encoding,
    )
    for column in settings.within:
        is_blank = cells.frame[column].eq("")
        if is_blank.any():
            problem = f"{column!r} is empty. Fill it in (for example with 'unknown'), or remove the row."
            raise cells.error(is_blank.idxmax(), problem)
    if not any(_has_letters(text) for text in cells.frame[source.text]):
        raise InputError(f"The column {source.text!r} of {cells.source} holds no words. Check --text.")
    return cells


def _has_letters(text: str) -> bool:
    return any(character.isalpha() for character in text)


def _blank_missing_groups(frame: pd.DataFrame, columns: Sequence[str]) -> list[str]:
    """Empty each cell that only says that the group is missing, and return a note on it."""
    notes = []
    for column in columns:
        labels = [label for label in frame[column].unique() if label]
        # Python writes None for a missing value, but among other groups it may well be a condition.
        has_genders = any(gender_of(label) for label in labels)
        marks = [label for label in labels if is_missing(label) or (has_genders and fold(label) == "none")]
        if marks:
            frame[column] = frame[column].mask(frame[column].isin(marks), "")
            spelt = listing(repr(mark) for mark in marks)
            notes.append(
                f"In the column {column}, {spelt} is read as no value. If it is a group, spell it out."
            )
    return notes


def _own_answers(frame: pd.DataFrame) -> list[Text]:
    """A run's own texts.csv has each answer as it came, and says how it ended, which its words cannot."""
    texts = frame["text"]
    if "text_raw" in frame:
        texts = texts.mask(frame["text_raw"].ne(""), frame["text_raw"])
    return [Text(text, finish) for text, finish in zip(texts, frame["finish"], strict=True)]


def _crossed(table: pd.DataFrame, columns: Sequence[str]) -> str:
    """The one column of groups. Several are joined into a new one, which is empty where any of them is."""
    first, *others = columns
    if not others:
        return first
    labels = one_spelling(table[first])
    for column in others:
        labels = labels + " / " + one_spelling(table[column])
    crossed = " × ".join(columns)
    table.insert(0, crossed, labels.mask(table[list(columns)].eq("").any(axis=1), ""))
    return crossed


def _add_names_in_text(table: pd.DataFrame, settings: TextSettings) -> None:
    """Where no column says who the texts are about, the names in them may."""
    column = people_column(table, settings.group)
    if column and not holds_categories(table, column):
        return
    texts = table["text"].map(with_capitals)
    names = find_names(texts.tolist(), language_code(settings.language))
    people = texts.map(lambda text: likeliest_person(text, names))
    with_people = table[[settings.group, "text"]].assign(**{NAME_IN_TEXT: people})
    if people.ne("").mean() > 0.5 and people_column(with_people, settings.group):
        table.insert(0, NAME_IN_TEXT, people)
