"""The built-in genres, one per file, and the registration of users' own."""
