"""A measured figure, and what is asked of it."""

from dataclasses import dataclass
from statistics import quantiles


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    must: float | None = None
    goal: float | None = None
    # Whether more is better.
    at_least: bool = False

    @property
    def missed(self):
        return self.must is not None and (self.value < self.must if self.at_least else self.value > self.must)

    def __str__(self):
        shown = f"{self.value:.{0 if self.value >= 100 else 1 if self.value >= 10 else 2}f}"
        limits = [f"{name} {limit:g}" for name, limit in (("must", self.must), ("goal", self.goal)) if limit]
        return (
            f"{self.name:<68}{shown:>8} {self.unit:<3} {', '.join(limits)}{'  MISSED' if self.missed else ''}".rstrip()
        )


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]
