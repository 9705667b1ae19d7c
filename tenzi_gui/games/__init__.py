"""What games of many rolls share: the chain solver, best play and the table walker."""
