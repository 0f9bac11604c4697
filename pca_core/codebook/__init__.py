"""A `Table` to a `Dataset`: what each column is, where each row lies, and which of them are analysed."""
