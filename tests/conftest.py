from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def site():
    built = Path(__file__).parent.parent / "_site"
    if not (built / "index.html").exists():
        pytest.fail("The site is not built. Run the tests with: python3 build.py test")
    return built
