"""The real engine for the tests under Node: the build's facts on the first line, then a reply for each line read."""

import json
import sys

from pyengine.api import handle
from web.builder.facts import engine_facts

print(json.dumps(engine_facts()), flush=True)
for request in sys.stdin.buffer:
    print(handle(request.decode()), flush=True)
