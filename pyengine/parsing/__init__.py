"""Input on its way in: bytes into text, text into JSON, and JSON into frozen values and back."""
