from django.dispatch import Signal

# New lines have been stored. Gets the `act` and the `lines`.
lines_written = Signal()
# The sheets have followed a correction. Gets what `entries_corrected` does.
sheets_corrected = Signal()
