from campaign.acts import Act, master_service, service
from campaign.exceptions import Refused
from campaign.feed.audiences import inherited_audience
from campaign.feed.models import Entry
from campaign.models import GameSession
from starledger.recap.models import Star


@service
def set_star(act: Act, entry: Entry, starred: bool) -> Entry:
    if starred:
        Star.objects.get_or_create(entry=entry, seat=act.seat)
    else:
        Star.objects.filter(entry=entry, seat=act.seat).delete()
    return act.refresh_pages(figure=entry.figure, **inherited_audience(entry))


@master_service
def summarise(act: Act, session: GameSession, summary: str, replacing: str) -> Entry:
    session.refresh_from_db()
    if session.summary not in (replacing, summary):
        raise Refused(f"Someone has saved another summary: “{session.summary}” Save again to replace it with yours.")
    session.summary = summary
    session.save(update_fields=["summary"])
    return act.refresh_pages()
