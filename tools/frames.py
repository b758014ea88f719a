"""Ray-traced frames on demand, cached, since each takes about twelve seconds of one core.

DIALTABLE_FRAMES moves the cache. Delete it after changing the kit's art or the renderer.
"""

import hashlib
import json
import os
import tempfile
from pathlib import Path

from dialtable_hardware.markers.layout import MapSize
from dialtable_hardware.markers.pictures import write_pictures

CACHE = Path(os.environ.get("DIALTABLE_FRAMES") or Path(tempfile.gettempdir()) / "frames")


def frame(size="16x24", layout=None, **options):
    """The picture's path and its truth. Options are render_table's, such as mini_size=1.3."""
    key = hashlib.sha256(json.dumps([size, layout, options], sort_keys=True).encode()).hexdigest()[:16]
    path = CACHE / f"{key}.jpg"
    if not path.with_suffix(".json").exists():
        from tools import render_table

        kit = CACHE / f"kit-{size}"
        if not (kit / "kit.json").exists():
            write_pictures(kit, MapSize.parse(size))
        if layout is not None:
            options["layout"] = CACHE / f"{key}-layout.json"
            options["layout"].write_text(json.dumps(layout), encoding="utf-8")
        words = [kit, path, "--threads", 1]
        for name, value in options.items():
            words += ["--" + name.replace("_", "-"), *(value if isinstance(value, list) else [value])]
        render_table.main([str(word) for word in words])
    return path, json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
