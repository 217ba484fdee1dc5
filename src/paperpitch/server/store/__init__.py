"""The database: every table's events, and when each table next needs attention."""
