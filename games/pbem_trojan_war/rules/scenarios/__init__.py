"""The eleven scenarios and the campaign: their armies, special rules and victory conditions."""
