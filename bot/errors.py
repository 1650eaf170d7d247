class Refusal(Exception):
    """Bad input. The message is one or two sentences for a person: what is wrong, and what to do next."""
