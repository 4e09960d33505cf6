"""Views to text."""
