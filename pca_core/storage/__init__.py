"""Visitors' work in a database: their analyses, each with its history, versions and links."""
