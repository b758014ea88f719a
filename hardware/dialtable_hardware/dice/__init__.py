"""Physical dice: serial devices and a camera over a tray."""
