"""Writes the migration from the last one to today's tables: python scripts/new_migration.py "What changes"."""

import sys

from alembic import command, config
from sqlalchemy import create_engine

from storage.schema import MIGRATIONS, known_revisions

with create_engine("sqlite://").connect() as connection:
    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS))
    command.upgrade(settings, "head")
    command.revision(settings, sys.argv[1], autogenerate=True, rev_id=f"{len(known_revisions()) + 1:04}")
