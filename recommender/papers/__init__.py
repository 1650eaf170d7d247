"""The methods of Adomavicius & Kwon and of Dudek & Garden."""
