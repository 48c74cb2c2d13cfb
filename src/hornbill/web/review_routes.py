"""The routes for uploading, reviewing and downloading a table."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

import polars as pl
from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from hornbill.errors import InputError, StoreError, check_choice
from hornbill.pairs import ROLES
from hornbill.tables.queries import queries_in
from hornbill.tables.table import Layout, Table
from hornbill.tables.write import write_table
from hornbill.web.corrections import (
    ANSWERS,
    corrected_table,
    relation_gold,
    sense_gold,
    sense_options,
)
from hornbill.web.reviews import Review, Reviews

_UPLOAD = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


@dataclass(frozen=True)
class Progress:
    id: str
    name: str
    rows: int = 0
    done: int = 0
    ready: bool = False
    checked: int = 0
    failure: str | None = None


@dataclass(frozen=True)
class Answers:
    """Only the fields that are given change. An empty sense means that none fits."""

    modifier_sense: str | None = None
    head_sense: str | None = None
    relation: str | None = None


@dataclass(frozen=True)
class Row:
    row: int
    compound: str
    context: str
    confidence: float | None
    checked: bool
    answers: Answers
    senses: dict[str, dict[str, str]]
    """For each role, the gloss of every sense that its word has."""


def review_routes(reviews: Reviews) -> APIRouter:
    router, interpreter = APIRouter(), reviews.interpreter
    lexicon, presenter = interpreter.knowledge.lexicon, interpreter.presenter

    def find(key: str) -> Review:
        if (review := reviews.get(key)) is None:
            raise HTTPException(404, "There is no such table. Upload it again.")
        return review

    Found = Annotated[Review, Depends(find)]  # noqa: N806

    @router.get("")
    def tables() -> list[Progress]:
        return [progress(find(key)) for key in reviews.names()]

    @router.post("", openapi_extra=_UPLOAD)
    async def upload(
        request: Request,
        name: Annotated[
            str, Query(max_length=255, description="Shown, and its ending tells the format.")
        ],
        layout: Annotated[Layout, Depends()],
        sheet: str | None = None,
    ) -> Progress:
        key = await run_in_threadpool(reviews.add, await request.body(), name, layout, sheet)
        return progress(find(key))

    @router.get("/{key}")
    def progress(review: Found) -> Progress:
        try:
            facts = review.facts
        except StoreError as error:
            return Progress(review.folder.name, "Unreadable table", failure=str(error))
        ready, checked = review.is_ready, len(facts["corrections"])
        done = facts["rows"] if ready else review.rows_done
        return Progress(
            review.folder.name, facts["name"], facts["rows"], done, ready, checked, review.failure
        )

    @router.delete("/{key}", status_code=204)
    def remove(review: Found) -> None:
        reviews.remove(review)

    @router.get("/{key}/rows")
    def rows(
        review: Found,
        offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
        limit: Annotated[int, Query(ge=1, le=200)] = 20,
    ) -> list[Row]:
        """The rows that have a relation, least confident first."""
        table = review.results.with_row_index("row").filter(pl.col("relation").is_not_null())
        table = table.with_columns(confidence=pl.min_horizontal("^.*_probability$"))
        page = table.sort("confidence", "row", nulls_last=True).slice(offset, limit)
        corrections = review.facts["corrections"]
        queries = queries_in(review.table.frame[page["row"]], review.layout)
        return [
            Row(
                cells["row"],
                query.name,
                query.context,
                cells["confidence"],
                str(cells["row"]) in corrections,
                Answers(
                    **{name: cells[name] for name in ANSWERS}
                    | corrections.get(str(cells["row"]), {})
                ),
                {
                    role: {
                        name: facts[2]
                        for name, facts in sense_options(
                            lexicon, presenter, cells[f"{role}_lemma"]
                        ).items()
                    }
                    for role in ROLES
                },
            )
            for cells, query in zip(page.iter_rows(named=True), queries, strict=True)
        ]

    @router.put("/{key}/rows/{row}")
    def correct(review: Found, row: int, answers: Answers) -> Progress:
        if not 0 <= row < len(review.results) or review.results["relation"][row] is None:
            raise InputError(f"Row {row} has no analysis to correct.")
        given = {name: answer for name, answer in vars(answers).items() if answer is not None}
        for role in ROLES:
            if sense := given.get(f"{role}_sense"):
                check_choice(
                    "sense",
                    sense,
                    sense_options(lexicon, presenter, review.results[f"{role}_lemma"][row]),
                )
        if "relation" in given:
            known = {
                *interpreter.relations.classifier.labels,
                *review.results["relation"].drop_nulls().unique(),
            }
            check_choice("relation", given["relation"], sorted(known))
        review.correct(row, given)
        return progress(review)

    @router.get("/{key}/download", response_class=Response)
    def download(
        review: Found,
        content: Literal["table", "relations", "senses"] = "table",
        format: Literal["csv", "tsv", "xlsx", "parquet", "jsonl"] = "xlsx",
    ) -> Response:
        """The whole table, or the checked rows in the shape that `train` and `evaluate` read."""
        if content == "table":
            table = replace(review.table, frame=corrected_table(review, lexicon, presenter))
        else:
            table = Table((relation_gold if content == "relations" else sense_gold)(review))
        record = review.facts.get("record", {})
        # No file can go beside a download, so the record is a column.
        if format not in ("xlsx", "parquet") and content == "table":
            stamp = "; ".join(f"{name} {value}" for name, value in record.items())
            name = table.frame.columns[-1].removesuffix("checked") + "record"
            table = replace(table, frame=table.frame.with_columns(pl.lit(stamp).alias(name)))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"hornbill-{content}.{format}")
            write_table([table], path, record)
            headers = {"Content-Disposition": f'attachment; filename="{path.name}"'}
            return Response(
                path.read_bytes(), headers=headers, media_type="application/octet-stream"
            )

    return router
