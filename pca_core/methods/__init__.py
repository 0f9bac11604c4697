"""The statistics, each on a `Prepared` table."""
