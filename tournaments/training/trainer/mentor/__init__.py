"""A large network that plays itself on a GPU, and then teaches the small one."""
