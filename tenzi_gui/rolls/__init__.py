"""Any one roll: its notation, its exact odds and its simulation."""
