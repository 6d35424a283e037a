"""The network of core/network."""
