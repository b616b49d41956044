"""What the random histories have struck so far, and which moves would reach the rest."""

from collections import defaultdict

STEERED_WEIGHT = 30


class Coverage:
    def __init__(self, wanted):
        self.untried = set(wanted)
        # By the name of a move: the kinds of entry that it has posted, and the moves that it builds on.
        self.posts, self.needs = defaultdict(set), defaultdict(set)

    def steered_weights(self, moves):
        """Heavy for a move that posts an untried kind or was never played, and for those that it builds on."""
        names = [move.__name__ for move in moves]
        heavy = {name for name in names if not self.posts[name] or self.posts[name] & self.untried}
        while needed := {need for name in heavy for need in self.needs[name]} - heavy:
            heavy |= needed
        return [STEERED_WEIGHT if name in heavy else 1 for name in names]
