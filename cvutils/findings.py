"""The result types of `diagnose_splits` at their earlier address."""

from cvutils.diagnosis.findings import Diagnosis, Finding
from cvutils.diagnosis.wording import KINDS, Kind

__all__ = ["KINDS", "Diagnosis", "Finding", "Kind"]
