"""Measures of speed and memory. docs/performance.md has the figures."""
