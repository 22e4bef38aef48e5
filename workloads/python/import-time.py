"""The work is done while a module is imported from an archive that is then deleted. The stack has
the frozen importer's frames and two called `<module>`, and no file on disk has the source."""
import importlib
import os
import sys
import zipfile

import flametest

SOURCE = """
def spin_while_imported(rounds):
    for _ in range(rounds * 50):
        pass

for count in case.phase("imported"):
    spin_while_imported(count)
"""


def import_plugin() -> None:
    importlib.import_module("zipped_plugin")


with flametest.Case() as case:
    archive = case.scratch("plugins.zip")
    with zipfile.ZipFile(archive, "w") as plugins:
        plugins.writestr("zipped_plugin.py", "from __main__ import case\n" + SOURCE)
    sys.path.insert(0, archive)
    case.gate()
    import_plugin()
    os.unlink(archive)
