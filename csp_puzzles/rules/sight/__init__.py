"""The rules of sight: Kuromasu's numbers, and `Sees`, which generalises them."""
