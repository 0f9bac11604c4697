"""Results as plain sentences, for pages, the report and the command line alike."""
