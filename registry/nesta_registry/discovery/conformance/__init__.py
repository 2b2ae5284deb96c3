"""The conformance suite: does a component keep to the protocol of its kind?"""
