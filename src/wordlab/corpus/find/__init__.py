"""From a `corpus:` value to its files: sources, folders and downloads."""
