"""What components of several kinds use. It imports no component."""
