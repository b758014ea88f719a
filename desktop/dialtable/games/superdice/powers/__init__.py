"""The super powers. `catalog` lists them."""
