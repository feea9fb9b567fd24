"""report.html: its sections, their sentences and their templates."""
