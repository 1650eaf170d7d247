"""Files and services that items and ratings come from."""
