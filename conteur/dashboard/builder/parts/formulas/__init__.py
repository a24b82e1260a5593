"""Formulas as menus show them, and back. Nothing here knows of pages."""
