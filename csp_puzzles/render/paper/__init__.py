"""This package lays puzzles out as a PDF, which is either a handout or a book."""
