"""The stages of a sync. Each takes the Run, and does only what the index lacks."""
