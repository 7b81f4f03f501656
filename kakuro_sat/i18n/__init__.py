"""The fixed words of books, pictures and the player, in each language."""
