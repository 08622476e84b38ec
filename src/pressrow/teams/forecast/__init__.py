"""The forecast model: filters, players and lineups."""
