import re

from django.core.files.base import ContentFile, File
from servestatic.storage import CompressedManifestStaticFilesStorage

# Only comments that have their lines to themselves, so that nothing in a one-line string can be taken for one.
COMMENTS_AND_INDENTS = re.compile(rb"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\r?\n|^ +", re.MULTILINE)


def stripped(source: bytes) -> bytes:
    """A file in which a string may span lines stays as it is."""
    if any(line.count(b"`") % 2 or line.endswith(b"\\") for line in source.splitlines()):
        return source
    return COMMENTS_AND_INDENTS.sub(b"", source)


class Storage(CompressedManifestStaticFilesStorage):
    """Also puts the hashed names into the scripts' `import` lines, so that every module is cached for good."""

    support_js_module_import_aggregation = True
    # A new hash climbs one level of imports in each pass.
    max_post_process_passes = 20

    def _save(self, name: str, content: "File[bytes]") -> str:
        """Django's hook for storages. Comments would be a tenth of a phone's first visit."""
        if name.startswith(("css", "js")) and name.endswith((".css", ".js")):
            content = ContentFile(stripped(b"".join(content.chunks())))
        return super()._save(name, content)
