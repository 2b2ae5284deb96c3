"""The steps around any parser: splitting sentences, masking names, and resolving references."""
