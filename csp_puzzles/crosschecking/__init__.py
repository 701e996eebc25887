"""This package tests another solver against ours on seeded random boards, and shrinks those on which it fails."""
