import io
import zipfile

from PIL import Image

from campaign.vault import batches, files


def png(colour="red"):
    file = io.BytesIO()
    Image.new("RGB", (40, 30), colour).save(file, "PNG")
    return file.getvalue()


def zipped(contents):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in contents.items():
            archive.writestr(path, content)
    return file.getvalue()


def prepared(seat, contents):
    content = contents if isinstance(contents, bytes) else zipped(contents)
    return batches.prepare(seat, files.in_upload("vault.zip", io.BytesIO(content)))


def finished(batch):
    while batches.steps_left(batch):
        batches.step(batch.seat, batch)
    return batch


def imported(seat, contents):
    return finished(prepared(seat, contents))
