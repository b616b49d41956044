from servestatic.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):
    """Also puts the hashed names into the scripts' `import` lines, so that every module is cached for good."""

    support_js_module_import_aggregation = True
    # A new hash climbs one level of imports in each pass.
    max_post_process_passes = 20
