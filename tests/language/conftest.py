import pytest


@pytest.fixture(scope="session")
def lexicon(_open_bot):
    library = _open_bot.app.library
    with _open_bot.app.database.read() as db:
        return library.words(db, library.current.shelf).lexicon


@pytest.fixture(scope="session")
def catalog(_open_bot):
    return _open_bot.app.library.current.shelf.catalog
