"""Tools for instructors who write an assignment."""
