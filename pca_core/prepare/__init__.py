"""A `Selection` to `Prepared` values: gaps filled, logs, caps and scaling, fitted once and replayable."""
