import sys

from pyengine.cli.command import main

sys.exit(main())
