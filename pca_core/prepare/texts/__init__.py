"""Texts as numbers: weighted words, or a language model's vectors."""
