"""The rules on connected cells: `Group`, on their number, and `Joined`, that they form one group."""
