"""The dice wizard. It is loaded when first opened."""
