"""From the bytes of a boundary file to shapes."""
