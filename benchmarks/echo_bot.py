"""The floor: a python-telegram-bot that only echoes. python -m benchmarks.echo_bot API_URL TOKEN"""

import sys

from telegram.ext import Application, MessageHandler


async def echo(update, _):
    await update.message.reply_text(update.message.text)


if __name__ == "__main__":
    url, token = sys.argv[1:]
    application = Application.builder().base_url(f"{url}/bot").token(token).concurrent_updates(16).build()
    application.add_handler(MessageHandler(None, echo))
    application.run_polling()
