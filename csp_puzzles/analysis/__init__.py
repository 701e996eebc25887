"""The setter's desk: diagnose, repair and grade."""
