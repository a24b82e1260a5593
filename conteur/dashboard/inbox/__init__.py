"""The home page: what needs the GM, then how everything stands."""
