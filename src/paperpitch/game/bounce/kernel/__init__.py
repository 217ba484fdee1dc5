"""Paper Soccer, compiled: the board, what the ball can reach, and whole turns."""
