"""A first look at a whole game, which is shown while its review waits."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("reviews", Column("sketch", Text))
