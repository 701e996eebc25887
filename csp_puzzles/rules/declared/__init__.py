"""The rules with which genres are declared, and the numbers that those rules define."""
