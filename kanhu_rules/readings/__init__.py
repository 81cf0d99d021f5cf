"""Readings: one option for every crux."""

from kanhu_rules.readings.reading import NAMED, Reading, require_reading

__all__ = ["NAMED", "Reading", "require_reading"]
