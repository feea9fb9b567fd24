"""What the scores come to: comparisons, intervals and tables."""
