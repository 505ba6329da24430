"""Scenario files, played with no VTT.

report = play(load(Path("duel.toml"), library), library)
assert report.passed, report.failures
"""

from .loading import load
from .playing import Failure, ScenarioReport, StepReport, play
from .scenario import Scenario

__all__ = ["Failure", "Scenario", "ScenarioReport", "StepReport", "load", "play"]
