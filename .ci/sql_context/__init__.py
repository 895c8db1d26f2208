"""Gives SQLFluff the macros that the models call as `crossexam.NAME`."""

from crossexam.jobs.models import plain_macros

crossexam = plain_macros()
