import io
from functools import cache

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.pictures.encoding import encode


def image_file(colour="red", kind="PNG", size=(60, 40), **options):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind, **options)
    return file.getvalue()


@cache
def encoded(colour="red"):
    return encode(image_file(colour))


class Upload(SimpleUploadedFile):
    """Can be posted more than once."""

    def read(self):
        return self.file.getvalue()


def upload():
    return Upload("photo.png", image_file())
