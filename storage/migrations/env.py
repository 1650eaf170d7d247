from alembic import context

from storage.tables import Meta

context.configure(context.config.attributes["connection"], target_metadata=Meta.metadata, render_as_batch=True)
context.run_migrations()
