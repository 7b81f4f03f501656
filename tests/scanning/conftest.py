"""Without the scan extra, each file here is skipped before its imports can fail."""

from importlib.util import find_spec

import pytest


class _SkippedFile(pytest.Module):
    def collect(self):
        pytest.skip("reading pictures is not tested, since onnxruntime is not installed")


def pytest_pycollect_makemodule(module_path, parent):
    if find_spec("onnxruntime") is None:
        return _SkippedFile.from_parent(parent, path=module_path)
    return None
