"""Writers in another process: an OpenAI-compatible engine, or a process of the user's that holds the local model."""
