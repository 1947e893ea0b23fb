"""Whose file is whose, in each platform's download. Each module has `sort(items, context) -> Sorting`."""
