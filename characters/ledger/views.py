from django.http import HttpRequest, HttpResponseBase

from campaign.decorators import long_job, page
from campaign.downloads import csv_download
from campaign.seats.models import Seat
from characters.ledger import spreadsheet
from characters.lookups import figure_for


@long_job
@page
def ledger(request: HttpRequest, seat: Seat, key: str) -> HttpResponseBase:
    figure = figure_for(seat, key)
    return csv_download(request, f"{figure} ledger", spreadsheet.COLUMNS, spreadsheet.batches(seat, figure))
