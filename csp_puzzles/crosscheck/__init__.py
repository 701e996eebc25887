"""Tests another solver: cases, running it, judging its replies, and shrinking its failures."""
