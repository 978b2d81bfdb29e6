"""Scene geometry, line tracing and path finding. It knows no game."""
