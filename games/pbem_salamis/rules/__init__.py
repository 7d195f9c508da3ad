"""The rules of Salamis. Start at `sequence`, which follows the rulebook's order of movement."""
