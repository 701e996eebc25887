"""The cut loop, the blocked solve and the verdict, rivals, and the certificate."""
