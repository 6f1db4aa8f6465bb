"""The knight: his shape, his movements, and the file that holds them."""
