"""A command's terms and options, for tests of the stages that follow them."""

from semnet.pipeline.opening import open_study
from semnet.study.request import Request


def study_of(command, source, given):
    return open_study(Request.of(command, source, given))
