"""Running a program: a request goes to a worker, and a transcript comes back."""
