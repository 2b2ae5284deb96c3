"""NESTA as published (sections 2.2 and 3): discounted returns, and one weighted conjunction per action."""
