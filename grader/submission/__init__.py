"""Students' work, read from files, archives, notebooks and the platforms' downloads."""
