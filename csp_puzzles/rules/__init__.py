"""The kinds of rule. Each has one plain check, one encoding and one step; genres are declared with them."""
