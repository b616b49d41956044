import io
import random
import struct
import zlib
from pathlib import Path

import pytest
from PIL import ExifTags, Image

from campaign.exceptions import Refused
from campaign.pictures.encoding import MAX_BYTES, SIZES, encode
from tests.pictures.support import image_file


def claiming(side):
    png = image_file()
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_each_format_becomes_webp(kind):
    image = Image.open(io.BytesIO(encode(image_file(kind=kind)).full))
    assert (image.format, image.size) == ("WEBP", (60, 40))


def test_a_photograph_is_turned_upright_and_stripped():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Olga"
    made = encode(image_file(kind="JPEG", exif=exif))
    assert (made.width, made.height) == (40, 60)
    assert b"Olga" not in made.face + made.page + made.full


def test_noise_is_shrunk_until_it_fits():
    file = io.BytesIO()
    Image.frombytes("RGB", (700, 700), random.Random(1).randbytes(700 * 700 * 3)).save(file, "JPEG")
    made = encode(file.getvalue())
    assert all(len(getattr(made, name)) <= size.max_bytes for name, size in SIZES.items())


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: claiming(8_000), "million pixels"),
        (lambda: claiming(60_000), "million pixels"),
        (lambda: image_file()[:70], "cut short"),
        (lambda: image_file(kind="JPEG", size=(400, 400))[:-900], "cut short"),
        (lambda: image_file(kind="WEBP")[:40], "cut short"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "SVG"),
        (lambda: image_file(kind="BMP"), "not a picture"),
        (lambda: bytes(MAX_BYTES + 1), "20 MB"),
    ],
)
def test_refusals(make, words):
    with pytest.raises(Refused, match=words):
        encode(make())


def test_an_iphones_format():
    content = Path(__file__).with_name("sideways.heic").read_bytes()
    made = encode(content)
    assert (made.width, made.height) == (64, 96)
    assert b"Olga" not in made.full
    with pytest.raises(Refused, match="cut short"):
        encode(content[:-30])
