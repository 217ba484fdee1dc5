"""Text that is shown to people, and its translations."""
