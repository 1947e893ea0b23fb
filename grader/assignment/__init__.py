"""An assignment: its model, its YAML, its descriptions of inputs and its recorded answers."""
