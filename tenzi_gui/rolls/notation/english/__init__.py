"""The words of a roll: finding its phrases, refusing what is left over, and working the phrases into the tree."""
