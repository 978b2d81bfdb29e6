"""What every game shares: rulings, rulebooks, quantities, dice and messages."""
