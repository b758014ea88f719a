"""The figures, forces, maps and pictures that ship with Dialtable."""
