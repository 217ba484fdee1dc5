"""The parts of `benchmarks/server.py`: a load generator, and the two servers that it drives."""
