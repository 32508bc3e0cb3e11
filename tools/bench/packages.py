"""Where the built packages are, and how often a call of theirs is timed."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD_DIR", "build")
ROUNDS = 9
