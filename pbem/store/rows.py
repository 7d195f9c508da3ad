"""Keeps records in a table. Numbers and text are plain columns; all else is JSON, compressed when long."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from functools import cached_property
from typing import Any, Generic, TypeVar, get_args

import msgspec
from sqlite_utils import Database

Record = TypeVar("Record", bound=msgspec.Struct)

_LONG = 512


class Damaged(Exception):
    """A row can't be read back."""


class Rows(Generic[Record]):
    def __init__(self, db: Database, table: str, kind: type[Record], *key: str) -> None:
        self._db = db
        self._table = table
        self._kind = kind
        self._key = key or ("id",)

    def put(self, record: Record) -> Record:
        """Adds or replaces the row, and gives a new record its id."""
        row = self._row(record, self._types)
        is_new = row.get("id") == 0
        if is_new:
            del row["id"]
        # sqlite-utils' own `insert` reads the schema each time, which takes longer than the writing.
        verb, places = "insert" if is_new else "replace", ", ".join("?" * len(row))
        sql = f"{verb} into [{self._table}] ({_listed(row)}) values ({places})"
        cursor = self._db.execute(sql, list(row.values()))
        if is_new:
            msgspec.structs.force_setattr(record, "id", cursor.lastrowid)
        return record

    def update(self, record: Record, *fields: str) -> None:
        """Writes only those fields, which spares encoding a large one that has not changed."""
        row = self._row(record, fields)
        where, key = self._conditions({name: getattr(record, name) for name in self._key})
        changes = ", ".join(f"[{column}] = ?" for column in row)
        self._db.execute(f"update [{self._table}] set {changes} where {where}", [*row.values(), *key])

    def get(self, *key: object) -> Record | None:
        return self.first(**dict(zip(self._key, key, strict=True)))

    def first(self, **equal: object) -> Record | None:
        return next(self._select(*self._conditions(equal), limit=1), None)

    def last(self, **equal: object) -> Record | None:
        return next(self._select(*self._conditions(equal), order="rowid desc", limit=1), None)

    def latest(self, most: int, **equal: object) -> list[Record]:
        return list(self._select(*self._conditions(equal), order="rowid desc", limit=most))[::-1]

    def all(self, **equal: object) -> list[Record]:
        return list(self._select(*self._conditions(equal)))

    def count(self, **equal: object) -> int:
        where, values = self._conditions(equal)
        return int(self._db.execute(f"select count(*) from [{self._table}] where {where}", values).fetchone()[0])

    def delete(self, **equal: object) -> None:
        where, values = self._conditions(equal)
        self._db.execute(f"delete from [{self._table}] where {where}", values)

    def _select(self, where: str, values: list[Any], order: str = "rowid", limit: int = -1) -> Iterator[Record]:
        columns = _listed(self._columns.values())
        sql = f"select {columns} from [{self._table}] where {where} order by {order} limit {limit}"
        for row in self._db.execute(sql, values).fetchall():
            try:
                yield self._record(row)
            except (msgspec.MsgspecError, zlib.error, TypeError) as error:
                raise Damaged(f"a row of the {self._table} table can't be read: {error}") from error

    def _column(self, column: str, where: str, *values: object, order: str = "rowid") -> list[Any]:
        sql = f"select {column} from [{self._table}] where {where} order by {order}"
        return [value for (value,) in self._db.execute(sql, values)]

    def _row(self, record: Record, fields: Iterable[str]) -> dict[str, Any]:
        return {self._columns[name]: _to_column(getattr(record, name)) for name in fields}

    def _record(self, row: Sequence[Any]) -> Record:
        columns = zip(self._types.items(), row, strict=True)
        return self._kind(**{name: _from_column(value, *types) for (name, types), value in columns})

    def _conditions(self, equal: dict[str, object]) -> tuple[str, list[Any]]:
        where = " and ".join(f"[{self._columns[name]}] is ?" for name in equal)
        return where or "1", [_to_column(value) for value in equal.values()]

    @cached_property
    def _columns(self) -> dict[str, str]:
        return dict(zip(self._kind.__struct_fields__, self._kind.__struct_encode_fields__, strict=True))

    @cached_property
    def _types(self) -> dict[str, tuple[Any, type | None]]:
        return {field.name: (field.type, _plain(field.type)) for field in msgspec.structs.fields(self._kind)}


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(f"[{column}]" for column in columns)


def _plain(annotation: Any) -> type | None:
    """The type, if it is one that a column holds without JSON."""
    kinds = [kind for kind in get_args(annotation) if kind is not type(None)]
    kind = kinds[0] if type(None) in get_args(annotation) else annotation
    return kind if isinstance(kind, type) and issubclass(kind, str | int | bytes) else None


def _to_column(value: object) -> object:
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, bytes):
        return zlib.compress(value)
    encoded = msgspec.json.encode(value, enc_hook=str.__str__)  # For kinds of str, such as Svg.
    return zlib.compress(encoded, 1) if len(encoded) > _LONG else encoded.decode()


def _from_column(value: Any, annotation: Any, plain: type | None) -> Any:
    if isinstance(value, bytes):
        value = zlib.decompress(value)
    if type(value) is plain:
        return value
    if value is None or plain:
        return msgspec.convert(value, annotation, strict=False, builtin_types=(bytes,))
    return msgspec.json.decode(value, type=annotation)
