"""Reads pip dice from pictures. Only this part of the dice package needs OpenCV."""
