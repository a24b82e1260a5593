"""From a post to what it asks for."""
