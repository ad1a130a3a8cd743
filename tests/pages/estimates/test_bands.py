import pytest

from analytics.bands import BANDS, band_codes
from tutoring.models import Course


@pytest.mark.parametrize(
    ("estimate", "low", "high", "band"),
    [
        (0.66, 0.45, 0.83, "Developing"),
        (0.80, 0.78, 0.82, "Mastered"),
        (0.20, 0.01, 0.81, "Needs help"),
        (0.60, 0.10, 0.95, "Too early to say"),
        (0.50, 0.00, 1.00, "Too early to say"),
    ],
)
def test_an_estimate_has_a_band_unless_it_is_likelier_wrong_than_right(estimate, low, high, band):
    assert BANDS[band_codes(Course(), estimate, low, high)].title == band
