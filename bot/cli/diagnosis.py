"""What `doctor` checks. Each check returns what it found, or raises what is wrong."""

import shutil
from contextlib import closing

from bot.errors import Refusal
from bot.frontends.telegram.checking import check
from bot.services import model_store
from bot.services.backups import backups_in
from bot.services.health import Pulse
from bot.services.home import open_database, prepare_home
from bot.settings import Settings
from bot.wording import say
from storage import copying, items, members, meta, queues, ratings

LEAST_FREE = 200  # MB


def _folder(settings: Settings) -> str:
    prepare_home(settings)
    free = shutil.disk_usage(settings.home).free // 2**20
    if free < LEAST_FREE:
        raise Refusal(say("operating.disk_full", home=settings.home, free=free))
    return say("operating.folder", home=settings.home, free=free)


def _database(settings: Settings) -> str:
    with closing(open_database(settings)) as database:
        copying.verify(database)
        with database.read() as db:
            inbox, outbox = queues.backlog(db)
            counts = {"people": members.count(db), "ratings": ratings.count(db), "items": items.count(db)}
        return say("operating.database", kind=database.engine.name, inbox=inbox, outbox=outbox, **counts)


def _model(settings: Settings) -> str:
    with closing(open_database(settings)) as database:
        with database.read() as db:
            versions = meta.values(db)
        model = model_store.load(database, settings, versions)
    return say("operating.model", seconds=model.seconds) if model else say("operating.no_model")


def _backups(settings: Settings) -> str:
    found = backups_in(settings)
    return say("operating.backups", count=len(found), newest=found[-1].name) if found else say("operating.no_backups")


def _telegram(settings: Settings) -> str:
    if not settings.token.get_secret_value():
        return say("operating.no_token")
    account = check(settings)
    if account.webhook and not settings.webhook_url:
        raise Refusal(say("operating.stray_webhook"))
    if account.pending and account.last_error:
        raise Refusal(say("serving.webhook_failing", cause=account.last_error))
    notes = [say("operating.pulse" if Pulse(settings).is_recent() else "operating.not_serving")]
    return " ".join(
        [say("operating.account", bot=account.username), *notes, *[say("operating.no_inline")] * (not account.inline)]
    )


CHECKS = {"folder": _folder, "database": _database, "model": _model, "backups": _backups, "telegram": _telegram}
