"""Reads what people type. Values in, values out."""
