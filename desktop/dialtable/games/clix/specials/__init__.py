"""Special powers and traits: a card's English, read into data that a few small powers carry out."""
