"""Its five figures on a real board, under a camera. OpenCV is loaded only with this package's modules."""
