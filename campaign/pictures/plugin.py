from campaign.pictures.models import Attachment, Picture, Showing
from campaign.stylesheets import add_stylesheet
from campaign.tables import export_tables

add_stylesheet("pictures", 45)
export_tables(Picture, Attachment, Showing)
