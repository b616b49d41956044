from django import template

from rolls.history import charts, wording
from rolls.history.session_names import SessionNames

register = template.Library()
register.filter(charts.luck_chart)
register.filter(charts.histogram)
register.filter(charts.outcome_bar)
register.filter(wording.against_the_odds)
register.filter(wording.expectation)
register.filter(wording.left_out)
register.filter(wording.surplus)
register.filter("name_of", SessionNames.name)
register.filter("place_of", SessionNames.place)


@register.filter
def how_often(chance: float) -> str:
    if chance < 0.001:
        return "less than 1 time in 1,000"
    if chance < 0.15:
        return f"about 1 time in {round(1 / chance)}"
    return "almost always" if chance >= 0.95 else f"about {round(chance * 10)} times in 10"
