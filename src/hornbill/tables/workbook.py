"""The rows of a workbook's sheet."""

from collections.abc import Iterator
from typing import IO, Any

from hornbill.errors import InputError
from hornbill.progress import note
from hornbill.tables.header import MAX_TITLE_ROWS, has_heading

WORKBOOK_SIGNS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def workbook_rows(
    file: IO[bytes], name: str, sheet: str | None, headings: frozenset[str]
) -> Iterator[list[Any]]:
    from python_calamine import CalamineError, CalamineWorkbook, CellError

    try:
        book = CalamineWorkbook.from_filelike(file)
        if sheet is not None and sheet not in book.sheet_names:
            raise InputError(
                f"{name} has no sheet {sheet!r}. It has: {', '.join(book.sheet_names)}."
            )
        sheets = {
            title: book.get_sheet_by_name(title, load_merged_cells=False)
            for title in ([sheet] if sheet else book.sheet_names)
        }
        tops = {
            title: one.to_python(nrows=MAX_TITLE_ROWS)
            for title, one in sheets.items()
            if one.height
        }
        if not tops:
            return
        chosen = max(tops, key=lambda title: any(has_heading(row, headings) for row in tops[title]))
        if len(tops) > 1:
            note(f"Reading the sheet {chosen!r}. Choose another with --sheet.")
        for row in sheets[chosen].to_python(preserve_errors=True):
            yield [cell.value if isinstance(cell, CellError) else _whole(cell) for cell in row]
    except CalamineError as error:
        raise InputError(
            f"{name} is not a readable workbook ({error}). Save it again as .xlsx."
        ) from error


def _whole(cell: Any) -> Any:
    """A workbook stores every number as a float."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15 else cell
