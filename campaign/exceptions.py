class Refused(Exception):
    """An act that was not carried out. The message is for a player to read."""

    status = 422


class NotAllowed(Refused):
    status = 403


class Gone(Refused):
    """Something that the viewer knew of is out of their reach, and they may be told why. Otherwise, raise Http404."""

    status = 404


class TooMany(Refused):
    status = 429
