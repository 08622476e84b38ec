"""Results that are kept until their data or our code change. This only saves time, so its faults are ignored."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress

import pandas as pd

from pressrow import files


def remembered[Result](name: object, inputs: object, work: Callable[[], Result]) -> Result:
    """What `work` returns, which must depend only on `inputs`. One result is kept under each `name`."""
    entry = files.cache_folder() / "files" / files.digest(name)
    stamp = hashlib.sha256(
        pickle.dumps([files.library_digest(), pd.__version__, inputs], protocol=5)
    ).digest()
    with suppress(OSError, EOFError, pickle.UnpicklingError), entry.open("rb") as file:
        if file.read(len(stamp)) == stamp:
            entry.touch()
            return pickle.load(file)
    result = work()
    with suppress(OSError):
        files.write(entry, stamp + pickle.dumps(result, protocol=5))
    return result
