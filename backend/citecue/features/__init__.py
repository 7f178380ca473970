"""What CiteCue can be asked, as functions from JSON values to JSON values, free of any protocol."""
