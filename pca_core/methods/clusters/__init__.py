"""Groups of similar rows, found in the kept scores."""
