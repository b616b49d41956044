from django.dispatch import Signal

# Entries were struck or restored, after their kinds ran. Gets `act`, `entries` and `correction`.
entries_corrected = Signal()

# Cards that tell of corrections are about to be shown. Gets `entries`, to load what the corrections changed.
corrections_loading = Signal()
