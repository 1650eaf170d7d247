"""The default model: a public prior, with the papers' signals on top."""
