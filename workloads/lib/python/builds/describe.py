"""Prints, as variables of the shell, what it takes to link an interpreter like this one."""
import os
import shlex
import sys
import sysconfig


def setting(name: str) -> str:
    return str(sysconfig.get_config_var(name) or "")


def first_file(*paths: str) -> str:
    return next(filter(os.path.isfile, paths), "")


name = f"libpython{setting('LDVERSION')}"
archive = os.path.join(setting("LIBPL"), name)
facts = {
    "home": sys.base_prefix,
    "headers": first_file(f"{setting('INCLUDEPY')}/Python.h") and setting("INCLUDEPY"),
    "soname": f"{name}.so.1.0",
    "shared": first_file(f"{setting('LIBDIR')}/{name}.so.1.0"),
    "archive": first_file(f"{archive}-pic.a", f"{archive}.a"),
    "libraries": " ".join(word for key in ("MODLIBS", "LIBS", "SYSLIBS")
                          for word in setting(key).split() if word.startswith(("-l", "-L"))),
}
for key, value in facts.items():
    print(f"{key}={shlex.quote(value)}")
