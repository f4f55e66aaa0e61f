"""Setting a fight up: the book, the roster, the editor and imports. The page loads these only when it needs them."""
