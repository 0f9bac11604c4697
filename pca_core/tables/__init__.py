"""Results as flat tables with translated headings, for pages, downloads and the report alike."""
