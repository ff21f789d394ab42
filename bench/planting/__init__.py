"""The tests of bench/planted, which alter a text in known ways."""
