import gc


def pytest_collection_finish():
    """As the command does. Going through all that the tests import, again and again, would slow them."""
    gc.freeze()
    gc.set_threshold(100_000)
