"""Says which things are walls, doors, exits and spawns, and lays them out as a level."""
