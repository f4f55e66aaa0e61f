"""The page, and what builds it."""
