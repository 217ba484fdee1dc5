"""The explorer's index, the puzzles' ratings, and streaks that outlast a change of the puzzles."""

from datetime import UTC, datetime

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Integer,
    LargeBinary,
    String,
    column,
    false,
    select,
    table,
    text,
)

revision = "0008"
down_revision = "0007"

# Until now, the puzzle of a day was the one of these at the day's ordinal, counting round.
_DAILY = """
01acbfa2f0 01dc99f4be 03afefa8d6 03b079be22 05a9cbc06f 08f08de6e0 09573aeafd 0a68753b06 0b3ac6063b
0b744f2e88 0c567b703c 0f45815be8 0f854ec0bb 0fa503442e 1076985578 10cb409162 12339c4679 1311ce02da
13970d7aa4 13afdee747 148b396152 1621dbf30a 16d33ec795 16ee259634 1861686d73 1a909612b5 1b6aeee0f3
1ceaa6d43c 1d004b87fe 1e701ad709 1fa1d85f0b 2022b4a3f4 21f7c34f35 21f9a83ddf 23f03043bf 25b93fb064
26ed3a5b83 290173ef78 291e5dc352 2a4d99c418 2c1f63b60e 2cede908c6 2defb4ae5a 3005ed0cc9 316b0e7caa
31dd94903a 32f99e45a4 331e2b4fec 3475ee6f77 3649e31b9e 3662698440 3756f30ba1 3a2e39de24 3a63793d06
3be8d49a82 3cc0d72391 3e10ff5339 3e381b083c 3e5bb670aa 3ef7aace6a 3f2a9f318c 3f53ed3e19 3f87246b22
3fa8b1c656 4112230821 41dc2366b5 4396203533 46c68e42f0 4999f9bc6c 4c1e032ee4 4c5c5ac4f9 4cbded816d
4dabd7541d 4f198da899 50d0e4c5a8 5157098565 5195f5f925 5587a34c68 56a54ebbdc 5712119698 5857e34c43
58a4b0b9ed 58bb836480 5989fa19b6 59d6a7f1c8 5a0f2c988d 5c10c36aa4 5cac4fa2af 5e22be0802 60c2858642
6140a13462 64b8df5b63 6602ab99fd 67b72ef6dc 69f56d4ffc 6b0e6e7aed 6d7b851e7a 6e5a8bfaf7 6f1bbcc4b2
6ff0d97a4d 724d48c361 727251e363 74dc2932a1 75dc6a1f4b 7616293e2e 77849ae8f6 7eb1e53fed 806af8ddb6
8276851da0 83c26cfa30 85a74f975b 8904ba0e6e 8b861fb8c9 8ba4d9ff37 8c630a67f5 8cf7f2a72d 8f36d2433b
8f9c57a5e4 938383d26a 93a4ff999e 93c5fa49ab 9737057d80 973e5cd7f5 98c4259475 9919ba20a4 9ad773621c
9ae54ee2a3 9b4ac6a1ae 9d2737157a 9e3cb857de 9eabd0757a 9ee61024de 9fda550629 a05a3a0f7d a285b598da
a302563989 a438161ff1 a74b1b6f3d a77c07f733 adcaa5b406 adf4a5265e af129d6f47 b18f68b69d b24763788a
b2c7770485 b3df075e47 b43a87047c b4f402fcb7 b5b2db6e07 b6f0c8afe0 b7fa699aff b942cced10 ba9bf56cbb
bbf319439e bc0d04d60a bc85789f71 c01c8951f3 c0a452d7fe c2f2abf572 c44e36ed57 c4e428ec76 c7b8c1ecbc
c7c0000b58 c8ef7b8213 c90ea78999 c9fa09b3ce cb656f9d05 ccc6165c1b cda689b36b ce6551ee35 cf75b68a46
cfcb762f3c d1205b2aa8 d1368065a7 d1c98d081a d23b9b7d5f d66f5e3158 d6d8060e9b d6e6ea639c d8d3c2dfe1
d8dc0a7df8 d9232f4247 dbf8b31c2f de29f8bfa3 dffd2d2a66 e1e0c57179 e577a05edb e605a594bb e63156b3d7
e6dafd1898 e931cdf7e1 e990f54efd ea8c9af92e edc421ceb2 eded9f56fb ee920f67cd ef49b40276 efabaf30e8
f04ebb2ea8 f0db85f69e f35062daa4 f462e6d6d7 f4bf0e310d fa12cbce27 fc404dc273 fd5df4bba9 fe15ab06d4
ff42632826 ff80156c2f ffe2ba127d
"""


def upgrade() -> None:
    op.create_table(
        "indexed_games",
        Column("shelf", String, primary_key=True),
        Column("source", String, primary_key=True),
        Column("game", String, nullable=False),
        Column("at", Double, nullable=False),
        Column("number", Integer, nullable=False),
        Column("fingerprint", String),
        Column("seat", Integer),
        Column("record", LargeBinary),
    )
    op.create_index("ix_indexed_games_fingerprint", "indexed_games", ["shelf", "fingerprint"])
    op.create_index("ix_indexed_games_number", "indexed_games", ["shelf", "number"])
    op.create_index("ix_indexed_games_at", "indexed_games", ["shelf", "game", "at"])
    op.create_table(
        "indexed_moves",
        Column("shelf", String, primary_key=True),
        Column("digest", BigInteger, primary_key=True, autoincrement=False),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        Column("move", String, primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("own", Boolean, nullable=False),
        Column("score", Double),
        Column("rating", Double),
        sqlite_with_rowid=False,
    )
    listed = text("shelf = 'listed'")
    op.create_index(
        "ix_sittings_listed",
        "sittings",
        ["game", "at"],
        sqlite_where=listed,
        postgresql_where=listed,
    )

    op.create_table(
        "puzzle_ratings",
        Column("puzzle", String, primary_key=True),
        *(Column(name, Double, nullable=False) for name in ("rating", "deviation", "volatility")),
    )
    op.add_column(
        "puzzle_results", Column("daily", Boolean, nullable=False, server_default=false())
    )
    op.add_column("puzzle_results", Column("rating", Double))
    _mark_daily_solutions()


def _mark_daily_solutions() -> None:
    names, puzzles = ("player", "puzzle", "solved_at"), _DAILY.split()
    results = table("puzzle_results", *map(column, names), column("daily", Boolean))
    solved = select(results).where(results.c.solved_at.is_not(None))
    for player, puzzle, at, _ in op.get_bind().execute(solved).all():
        if puzzle == puzzles[datetime.fromtimestamp(at, UTC).toordinal() % len(puzzles)]:
            its = results.c.player == player, results.c.puzzle == puzzle
            op.execute(results.update().where(*its).values(daily=True))
