"""Pictures of the battlefield: text for a terminal, and SVG."""
