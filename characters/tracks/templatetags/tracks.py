from django import template

from characters.tracks import showing

register = template.Library()
register.filter(showing.open_tracks)
register.filter(showing.tracks_for)
