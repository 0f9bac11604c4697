"""The `.pcaatlas` file: a zip of versioned JSON and the data."""
