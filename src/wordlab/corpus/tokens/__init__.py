"""From articles to sampled token ids."""
