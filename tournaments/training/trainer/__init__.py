"""Fits the weights to self-play games."""
