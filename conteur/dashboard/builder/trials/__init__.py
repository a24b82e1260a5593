"""Starting from a template, and trying a game out."""
