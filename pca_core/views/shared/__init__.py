"""What the topics' tables and figures share."""
