"""A scene: what it may hold, and the battlefield that it compiles to."""
