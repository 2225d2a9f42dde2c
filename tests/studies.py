"""A command's terms and options, for tests of the stages that follow them."""

from semnet.study.request import Request
from semnet.study.study import open_study


def study_of(command, source, given):
    return open_study(Request.of(command, source, given))
