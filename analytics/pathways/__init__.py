"""The order of learning on the site: the class order, pathways and prerequisites."""
