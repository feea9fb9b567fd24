# Snakemake applies this profile to every run, and over any other.

# Snakemake's lock outlives a killed run. The workflow holds the operating system's instead.
nolock: true
rerun-incomplete: true
# An output's path holds its settings and revisions, so no change of params or code is a reason.
rerun-triggers: [mtime]
# A job writes the cause of its failure to its log.
show-failed-logs: true
# Follows the rules' priorities, and starts no solver between jobs.
scheduler: greedy
