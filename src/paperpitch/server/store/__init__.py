"""Everything that is kept, in SQLite or PostgreSQL. All SQL is in this package.

A module holds the database tables of one subject, and functions that take a `Connection` first.
A service runs those through `Database.read` or `Database.transact`.
"""

from typing import Any, TypeAlias

import sqlalchemy

Engine: TypeAlias = sqlalchemy.Engine
Connection: TypeAlias = sqlalchemy.Connection
Row: TypeAlias = sqlalchemy.Row[*tuple[Any, ...]]
