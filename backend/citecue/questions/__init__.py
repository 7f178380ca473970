"""Works out what a question asks for."""
