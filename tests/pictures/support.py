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


def upload(content=None):
    return SimpleUploadedFile("photo.png", content or image_file())
