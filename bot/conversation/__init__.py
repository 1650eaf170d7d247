"""The conversation: an event in, replies out. It knows nothing of Telegram or of the terminal."""
