"""Playing at a table: the cache of tables, commands, timers, and frames for the sockets."""
