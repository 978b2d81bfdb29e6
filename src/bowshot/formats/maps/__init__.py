"""Universal VTT maps, as scenes."""
