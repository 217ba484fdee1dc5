"""Self-play and fitting. It needs PyTorch: install the `train` extra."""
