"""Making a release, and holding later ones to the ids that it made citable."""
