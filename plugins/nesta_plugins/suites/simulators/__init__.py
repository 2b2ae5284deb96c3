"""What the suites that run in Java share."""
