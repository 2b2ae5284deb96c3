"""Grammar that parsers and extractors share: dependency trees, AMR, and rules from one to the other."""
