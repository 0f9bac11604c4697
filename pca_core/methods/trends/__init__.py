"""Change over time: the years of one table, and a later file projected into an analysis."""
