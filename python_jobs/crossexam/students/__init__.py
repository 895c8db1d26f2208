"""A small model that learns an answerer's answers, and the rule for when to believe it."""
