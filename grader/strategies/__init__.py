"""The strategy lab: how many guesses each way of searching needs, exactly and by simulation."""
