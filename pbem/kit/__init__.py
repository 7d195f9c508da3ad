"""What games share: order grammar, name matching, data files and an escaping SVG builder."""
