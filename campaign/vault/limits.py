from campaign.pictures.encoding import MEGABYTE

MAX_FILES = 20_000
MAX_PATH = 500
# Of the notes and pictures together, and of the notes alone.
MAX_UNPACKED = 300 * MEGABYTE
MAX_ALL_TEXT = 20 * MEGABYTE
MAX_NOTE_FILE = 300 * 1024
