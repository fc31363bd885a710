import logging

from dbkit.testing import legacy_base
from dbkit.testing import utils


def check(engine):
    return utils.tables(engine)


class TestSchema(legacy_base.Case):
    pass
