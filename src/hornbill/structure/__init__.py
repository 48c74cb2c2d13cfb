"""What the parts of a compound are: splitting, bracketing, and finding compounds in a parse."""
