"""The rule agent: it explores, shortens its wins, learns rules from them, and tests the rules in play."""
