from storage.tables import Meta


def contents(database):
    """Every row, by table."""
    with database.connection() as connection:
        return {
            name: connection.execute(table.select().order_by(*table.primary_key)).all()
            for name, table in Meta.metadata.tables.items()
        }
