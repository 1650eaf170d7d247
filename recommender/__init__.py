"""Values and arrays in, values out: no database, network, clock or global random state."""

from recommender.data import Dataset, Items, Pairs, Ratings, Scale
from recommender.methods import METHODS, fit
from recommender.model import Model, Options

__all__ = ["METHODS", "Dataset", "Items", "Model", "Options", "Pairs", "Ratings", "Scale", "fit"]
