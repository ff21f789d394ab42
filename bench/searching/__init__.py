"""The parts of bench/retrieval."""
