"""The ways in: Telegram and the terminal."""
