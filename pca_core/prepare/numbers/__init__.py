"""A table of measurements: gaps, logs, caps and scaling."""
