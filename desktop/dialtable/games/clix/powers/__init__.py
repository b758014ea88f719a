"""Powers, abilities and team abilities, as small pieces on the hooks. An edition picks among them."""
