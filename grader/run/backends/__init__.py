"""The ways of starting, feeding and stopping workers. Nothing above `choice.backend_for` knows which is in use."""
