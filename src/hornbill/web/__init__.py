"""The explorer page and its JSON API."""
