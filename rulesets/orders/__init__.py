"""The order language: what players type, read into `Order`s."""
