"""Prepared values to components: the fit, how many to keep, rotation, and how far to trust them."""
