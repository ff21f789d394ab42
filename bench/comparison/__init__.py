"""The cases of bench/compare."""
