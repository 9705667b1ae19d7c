"""The dice notation: from typed text to a tree, and from the tree to words."""
