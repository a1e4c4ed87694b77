"""What the runner has the interpreter run."""

import os
import sys

sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))

from roshambo_host.main import main

main()
