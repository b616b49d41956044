from django import template

from characters.training.models import Skill

register = template.Library()


@register.filter
def skill_details(skill: Skill) -> str:
    words = "original" if skill.original else f"rating {skill.rating}, {skill.xp} XP"
    return f"{words}, potential {skill.typed_potential} by hand" if skill.typed_potential else words
