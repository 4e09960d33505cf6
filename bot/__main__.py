"""`python -m bot`, the same as the `footpad` command."""

import sys

from bot.cli import main

sys.exit(main())
