"""The code inside a worker process. It imports only the standard library, and holds no rubric."""
