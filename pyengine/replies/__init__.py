"""The shape of each reply that the engine sends to the page.

mypy holds the views to these, and `web/builder/reply_types.py` writes the page's TypeScript types from them.
"""
