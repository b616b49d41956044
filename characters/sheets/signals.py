from django.dispatch import Signal

# A character has passed to another player, the game master or the spares. Gets the `act` and the `character`.
handed_over = Signal()
