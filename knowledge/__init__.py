"""What is known: decks, tables, names, and the store of lessons."""
