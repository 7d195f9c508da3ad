"""The order page, on which a player taps out his turn. Its script is in `templates/orders`."""
