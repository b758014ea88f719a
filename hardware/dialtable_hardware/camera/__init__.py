"""From a camera's pictures to where the figures stand. docs/tracking.md explains the steps."""

import os

# Windows can spend minutes negotiating these when a camera opens: https://github.com/opencv/opencv/pull/20327
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
# FFmpeg would otherwise write about every damaged frame on standard error.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
# The reader's matrices are small, and on a busy computer waiting for a second thread doubles its time.
# This counts only if NumPy has not been imported yet.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
