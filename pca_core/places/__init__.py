"""Places: their names, the ways that people write them, and their shapes."""
