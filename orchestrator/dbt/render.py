"""Renders values of profiles.yml and dbt_project.yml with dbt's own Jinja, one for each line:

{"template", "vars", "dotenv"}
{"value"}, {"unset": a variable} or {"error": its class, since its text may quote a secret}
"""

import json
import os
import re
import sys

from dbt.config.renderer import ProfileRenderer
from dbt_common.context import set_invocation_context

replies, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    request = json.loads(line)
    set_invocation_context(request["dotenv"] | dict(os.environ))
    try:
        value = ProfileRenderer(request["vars"]).render_value(request["template"])
        reply = json.dumps({"value": value})
    except Exception as error:
        unset = re.search(r"Env var required but not provided: '(\w+)'", str(error))
        reply = json.dumps({"unset": unset[1]} if unset else {"error": type(error).__name__})
    print(reply, file=replies, flush=True)
