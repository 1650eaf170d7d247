"""The Tastebud bot."""
