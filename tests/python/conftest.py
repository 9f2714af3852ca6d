import pytest


@pytest.fixture
def folder(tmp_path):
    """Its name has spaces, a quote and several scripts, as users' do."""
    path = tmp_path / "my run's données 数据"
    path.mkdir()
    return path
