from django.dispatch import Signal

# The sheets have followed a correction. Gets what `entries_corrected` does.
sheets_corrected = Signal()
