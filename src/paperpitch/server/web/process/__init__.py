"""The server as a process: uvicorn, logs, metrics, garbage collection and the tunnel."""
