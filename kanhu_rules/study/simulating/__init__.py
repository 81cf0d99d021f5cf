"""What does a rule, a player or a maxim change? Estimates from seeded deals."""
