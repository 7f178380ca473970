"""Takes a second look at the best candidates, by reading them for the writer's claim. Start with `quick.py`."""
