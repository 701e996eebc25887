"""Draw an answer, number it, remove numbers, and prove the result again."""
