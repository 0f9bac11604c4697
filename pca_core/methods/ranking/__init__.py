"""An index, how sure its ranks are, and what can be decided with it."""
