"""The inputs of a part's form, as a tree that has the shape of the game's file."""
