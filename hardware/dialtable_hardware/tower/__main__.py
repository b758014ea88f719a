import sys

from dialtable_hardware.tower.command import main

sys.exit(main())
