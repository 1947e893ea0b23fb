"""A student's code as a syntax tree: parsing it, advice on its errors, and questions about it."""
