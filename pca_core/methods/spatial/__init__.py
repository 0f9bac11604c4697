"""Maps: boundaries, the values placed on them, and their classes."""
