from characters.models import Opponent
from rolls.history.sides import register_opponent_model

register_opponent_model(Opponent)
