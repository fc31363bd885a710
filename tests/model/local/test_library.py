import ctypes
import os
from pathlib import Path

import pytest


class _Place(ctypes.Structure):
    """`Dl_info`: the file that holds an address comes first."""

    _fields_ = (("file", ctypes.c_char_p), ("rest", ctypes.c_void_p * 3))


@pytest.mark.skipif(os.name == "nt", reason="There, importing the module is the test.")
def test_each_function_is_looked_up_in_the_library_that_defines_it():
    """Windows finds it nowhere else."""
    from fapply.model.local import library

    asked, defined = {}, {}
    for shared in (value for value in vars(library).values() if isinstance(value, ctypes.CDLL)):
        for name in (name for name in vars(shared) if name.startswith("ggml_")):
            place = _Place()
            ctypes.CDLL(None).dladdr(getattr(shared, name), ctypes.byref(place))
            asked[name] = Path(shared._name).name.partition(".")[0]
            defined[name] = Path(os.fsdecode(place.file)).name.partition(".")[0]
    assert "ggml_get_name" in asked and asked == defined
