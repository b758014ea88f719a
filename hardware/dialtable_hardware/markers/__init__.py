"""The printed kit: ring-coded collars for the bases and ArUco anchors for the map."""
