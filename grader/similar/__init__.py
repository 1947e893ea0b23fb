"""Ranking the pairs of a class by how alike their code is. It is for staff, and decides nothing."""
