"""Fits the linear rating and move policy to self-play games."""
