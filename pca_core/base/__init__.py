"""What every layer shares: notices, limits, progress, languages and array helpers."""
