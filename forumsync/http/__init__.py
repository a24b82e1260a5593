"""The one way out to the network. It needs no database."""
