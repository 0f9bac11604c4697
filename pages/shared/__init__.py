"""What the pages share: the visitor's workspace, widgets, and safe display of users' text."""
