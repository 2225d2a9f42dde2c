"""The semnet command where files can be locked, as Windows locks one that Excel has open.

A file can't be renamed, replaced or removed while the folder `locks` has a file of its name.
"""

import errno
import os
import sys
from pathlib import Path

LOCKS = Path("locks").absolute()


def minding_locks(call):
    def guarded(*paths, **how):
        for path in map(Path, paths):
            if path.is_file() and ".semnet-" not in str(path) and (LOCKS / path.name).exists():
                raise PermissionError(errno.EACCES, "Another process is using the file", str(path))
        return call(*paths, **how)

    return guarded


if __name__ == "__main__":
    os.rename, os.replace, os.unlink = map(minding_locks, (os.rename, os.replace, os.unlink))
    from semnet.cli import main

    sys.exit(main(sys.argv[1:]))
