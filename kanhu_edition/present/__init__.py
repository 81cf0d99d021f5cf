"""Results as words and as HTML. The browser imports all of this, so it leans on the rules alone."""
