class Refused(Exception):
    """An act that was not carried out. The message is for a player to read."""

    status = 422


class NotAllowed(Refused):
    status = 403


class TooMany(Refused):
    status = 429
