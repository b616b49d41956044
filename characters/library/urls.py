from django.urls import include, path

from characters.library.kinds import GEAR, OPPONENTS
from characters.library.views import editing, play, traits, transfer

in_campaign = [
    path("library/", editing.library, name="library"),
    path("library/change/", editing.change, name="change_library"),
    path("library/opponents/new/", editing.new, {"kind": OPPONENTS}, name="new_library_opponent"),
    path("library/opponents/<slug:key>/", editing.edit, {"kind": OPPONENTS}, name="library_opponent"),
    path("library/opponents/<slug:key>/traits/<slug:kind_name>/", traits.edit, name="library_trait"),
    path("library/gear/new/", editing.new, {"kind": GEAR}, name="new_library_gear"),
    path("library/gear/<slug:key>/", editing.edit, {"kind": GEAR}, name="library_gear"),
    path("library/save/<slug:key>/", editing.save_opponent, name="save_to_library"),
    path("library/bring-out/", play.bring, name="bring_from_library"),
    path("library/upload/<slug:kind_name>/", transfer.upload, name="upload_library"),
    path("library/csv/<slug:kind_name>/", transfer.download_csv, name="library_csv"),
    path("library/pack/", transfer.download_pack, name="download_pack"),
    path("library/import/", transfer.import_pack, name="import_pack"),
    path("library/copy/", transfer.copy, name="copy_library"),
    path("characters/<slug:key>/pick-gear/", play.pick_gear, name="pick_gear"),
]

urlpatterns = [path("c/<slug:campaign_key>/", include(in_campaign))]
