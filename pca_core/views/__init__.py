"""Results as sentences, tables and figures, with a folder for each topic."""
