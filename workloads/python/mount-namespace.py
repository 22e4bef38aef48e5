"""The interpreter starts anew from a copy that exists only in its own mount namespace, as in a
container. Outside it, the paths in its memory map lead to nothing."""
# then: mkdir "$out+private"
import ctypes
import os
import shutil
import sys

import flametest

CLONE_NEWNS, CLONE_NEWUSER = 0x20000, 0x10000000
MS_REC, MS_PRIVATE = 0x4000, 0x40000
private = os.path.realpath(flametest.part("private"))


def spin_in_container(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def interpreter_files() -> list[str]:
    """The executable, and then libpython if it has one."""
    with open("/proc/self/maps", encoding="utf-8") as maps:
        paths = {line.split(maxsplit=5)[-1].rstrip("\n") for line in maps}
    return [os.readlink("/proc/self/exe"), *(path for path in paths if "/libpython3" in path)]


def skip_if_refused(result: int) -> None:
    if result != 0:
        raise flametest.Skip(f"it needs a mount namespace: {os.strerror(ctypes.get_errno())}")


def mount_private_folder() -> None:
    libc = ctypes.CDLL(None, use_errno=True)
    user, group = os.geteuid(), os.getegid()
    skip_if_refused(libc.unshare(CLONE_NEWNS | (CLONE_NEWUSER if user else 0)))
    skip_if_refused(libc.mount(None, b"/", None, ctypes.c_ulong(MS_REC | MS_PRIVATE), None))
    if user:
        for name, text in (("setgroups", "deny"), ("uid_map", f"{user} {user} 1"),
                           ("gid_map", f"{group} {group} 1")):
            with open(f"/proc/self/{name}", "w", encoding="ascii") as file:
                file.write(text)
    skip_if_refused(libc.mount(b"none", os.fsencode(private), b"tmpfs", ctypes.c_ulong(0), None))


def restart_from_copy() -> None:
    mount_private_folder()
    executable, *libraries = [shutil.copy(path, private) for path in interpreter_files()]
    # The loader takes a preloaded copy for the library. It finds Python's modules by the old name.
    preload = " ".join([*libraries, os.environ.get("LD_PRELOAD", "")])
    os.execve(executable, [sys.executable, flametest.program, *sys.argv[1:]],
              {**os.environ, "LD_PRELOAD": preload})


with flametest.Case() as case:
    if not os.path.ismount(private):
        restart_from_copy()
    flametest.prove(all(os.path.dirname(path) == private for path in interpreter_files()),
                    "a file of the interpreter lies outside the namespace")
    case.gate()
    for count in case.phase("contained"):
        spin_in_container(count)
