"""Making a release, keeping its entries, and holding later ones to the ids that it made citable."""
