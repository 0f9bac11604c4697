"""Bytes to a `Table`: file formats, the layout of a sheet, numbers, and reshaping."""
