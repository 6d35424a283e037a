"""The linear rating and move policy."""
