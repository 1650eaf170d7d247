"""Tables, migrations and one query module a subject: the only SQL."""
