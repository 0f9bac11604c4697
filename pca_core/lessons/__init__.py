"""The lessons, a folder each. Nothing else in the core imports them."""
