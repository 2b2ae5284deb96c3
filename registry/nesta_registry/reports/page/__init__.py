"""The report as one HTML page: its charts, rules and episodes, and the templates that show them."""
