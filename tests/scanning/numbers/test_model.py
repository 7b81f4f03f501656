"""Only the recognition model that the thresholds were set for is ever used."""

from hashlib import sha256
from types import SimpleNamespace

import pytest

from kakuro_sat.core.errors import MissingExtraError
from kakuro_sat.scanning.numbers import model
from tests.support import ROOT


@pytest.fixture
def models(tmp_path, monkeypatch):
    """The empty folder of models of a rapidocr package."""
    package = SimpleNamespace(submodule_search_locations=[str(tmp_path)])
    monkeypatch.setattr(model, "find_spec", lambda _: package)
    (tmp_path / "models").mkdir()
    return tmp_path / "models"


def test_the_model_is_chosen_by_its_hash_whatever_its_name(models, monkeypatch):
    monkeypatch.setattr(model, "SHA256", sha256(b"known").hexdigest())
    (models / "a_rec.onnx").write_bytes(b"older")
    (models / "renamed.onnx").write_bytes(b"known")
    (models / "z_rec.onnx").write_bytes(b"newer")
    assert model.model_file() == models / "renamed.onnx"


def test_another_model_is_refused_with_what_to_install(models):
    (models / "PP-OCRv6_rec_small.onnx").write_bytes(b"another model")
    with pytest.raises(MissingExtraError, match=f"pip install .* {model.REQUIREMENT}"):
        model.model_file()


def test_a_missing_package_names_the_extra(monkeypatch):
    monkeypatch.setattr(model, "find_spec", lambda _: None)
    with pytest.raises(MissingExtraError, match="'scan' extra"):
        model.model_file()


def test_the_extra_installs_the_release_that_has_the_model():
    assert model.REQUIREMENT in (ROOT / "setup.cfg").read_text(encoding="utf-8")
