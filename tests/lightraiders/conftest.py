from tests.training.conftest import table

__all__ = ["table"]
