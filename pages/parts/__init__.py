"""Sections of the longer pages."""
