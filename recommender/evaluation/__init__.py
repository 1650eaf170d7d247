"""Measures methods on held-out ratings: four protocols, and the experiments of both papers."""
