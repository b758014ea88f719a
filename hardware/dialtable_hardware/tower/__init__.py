"""The reference tower: a camera over a tray, speaking the dice protocol on a serial port."""
