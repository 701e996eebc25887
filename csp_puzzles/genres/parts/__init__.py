"""What genres are built from. These know no solver, format or position."""
