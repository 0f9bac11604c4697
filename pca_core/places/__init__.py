"""Bangladesh's districts and divisions, and the ways that people write them."""
