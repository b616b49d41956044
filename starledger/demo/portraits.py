"""Draws the demo's people."""

from typing import NamedTuple

from starledger.demo.canvas import Canvas

INK, GOLD, STEEL = "#1a1026", "#ffc94d", "#b4c2d4"


class Look(NamedTuple):
    sky: str
    skin: str
    hair: str
    coat: str
    features: str


LOOKS = {
    "Brakka": Look("#c8401d", "#9a5f3c", "#f4ead8", "#3a2a52", "crest scar plates"),
    "Vex": Look("#0f8088", "#d9a273", "#e0329a", "#251545", "fringe visor"),
    "Oriel": Look("#6a2bc0", "#6e4430", "#fff4e2", "#d98a1f", "hood circlet"),
    "Unit Nine": Look("#b0166f", STEEL, STEEL, "#44506b", "machine plates"),
    "Kaylia": Look("#2f4fc0", "#e8b58c", "#8c2f1a", "#e0662a", "long fringe goggles"),
    "Sable Quill": Look("#1f7a55", "#8fb0e0", "#f4ead8", "#4a1245", "long fringe patch"),
    "Factor Orsolo": Look("#8c1430", "#c9a9d9", "#2a1440", "#1c1630", "beard circlet plates"),
    "Tamsin": Look("#4a86c0", "#e8b58c", "#a8441f", "#2f5d46", "long fringe circlet"),
    "Corwin": Look("#c98f3f", "#c48a5c", "#33231a", "#35563a", "hood fringe"),
    "Isolde": Look("#b8705c", "#7a4c33", "#1f1620", "#27508a", "long fringe"),
    "Bram": Look("#3a6a8c", "#e0a880", "#7a4520", "#7d2a24", "helmet beard plates"),
    "Old Wystan": Look("#4a7a78", "#d6a482", "#e8e4da", "#55493a", "hood beard"),
    "Wren Tallow": Look("#5c568c", "#c99468", "#2a1d1a", "#5e3a2a", "fringe scar"),
}


def draw(name: str) -> Canvas:
    look = LOOKS[name]
    features = look.features.split()
    canvas = Canvas(256, 256, look.sky, look.sky)
    canvas.rays("#ffffff22", 50, 46, 14)
    canvas.oval("#ffd98a66", 50, 44, 39)
    if "long" in features:
        canvas.box(look.hair, 25, 15, 75, 86, rounded=23)
    if "hood" in features:
        canvas.shape(look.coat, 50, 5, 72, 19, 81, 50, 74, 84, 26, 84, 19, 50, 28, 19)
        canvas.oval("#00000070", 50, 47, 24, 31)
    canvas.oval(look.coat, 50, 104, 44, 28)
    canvas.shape(look.skin, 42, 60, 58, 60, 59, 78, 50, 88, 41, 78)
    canvas.shape("#00000038", 42, 60, 58, 60, 59, 74, 50, 78, 41, 74)
    canvas.line(GOLD, 2, 38, 77, 50, 91, 62, 77)
    if "plates" in features:
        for x in 15, 85:
            canvas.oval(STEEL, x, 95, 17, 14)
            canvas.oval(GOLD, x, 90, 2)
    if "machine" in features:
        _machine(canvas)
    else:
        _face(canvas, look, features)
        _headgear(canvas, look, features)
    return canvas


def _machine(canvas: Canvas) -> None:
    canvas.line(INK, 1.5, 64, 24, 70, 9)
    canvas.oval(GOLD, 70, 9, 3)
    canvas.box("#44506b", 25, 37, 75, 53, rounded=3)
    canvas.box(STEEL, 30, 20, 70, 72, rounded=11)
    canvas.box(INK, 34, 36, 66, 49, rounded=6)
    canvas.oval("#ff7a3d", 56, 42.5, 5)
    canvas.oval("#fff4e2", 56, 42.5, 2)
    for x in range(41, 60, 6):
        canvas.line(INK, 2, x, 57, x, 66)


def _face(canvas: Canvas, look: Look, features: list[str]) -> None:
    canvas.oval(look.skin, 50, 40, 19, 21)
    canvas.shape(look.skin, 31, 42, 69, 42, 66, 59, 55, 71, 45, 71, 34, 59)
    canvas.shape("#00000024", 62, 25, 69, 40, 66, 59, 55, 71, 50, 71, 61, 56)
    if "beard" in features:
        canvas.shape(look.hair, 31, 49, 39, 59, 50, 56, 61, 59, 69, 49, 66, 70, 50, 85, 34, 70)
    for side in -1, 1:
        canvas.oval("#fff8ec", 50 + 8 * side, 45, 4, 2.2)
        canvas.oval(INK, 50.6 + 8 * side, 45, 2.1)
        canvas.line(INK, 1.5, 50 + 4 * side, 41, 50 + 10 * side, 39.5, 50 + 13 * side, 41)
    canvas.shape("#00000038", 51, 45, 54, 55, 48, 55)
    canvas.line("#6e2430", 1.6, 44, 61, 50, 62.4, 57, 60.4)
    if "scar" in features:
        canvas.line("#f6c9b8", 1, 37, 49, 42, 57)


def _headgear(canvas: Canvas, look: Look, features: list[str]) -> None:
    if "fringe" in features:
        canvas.shape(look.hair, 29, 48, 28, 29, 36, 18, 51, 15, 65, 19, 72, 31, 70, 48, 65, 35, 58, 27, 47, 34, 35, 37)
    if "crest" in features:
        canvas.shape(look.hair, 50, 33, 42, 23, 40, 8, 47, 14, 51, 2, 55, 14, 61, 8, 58, 23)
    if "helmet" in features:
        canvas.shape(STEEL, 29, 37, 32, 22, 50, 8, 68, 22, 71, 37)
        canvas.line(GOLD, 3, 29, 36, 71, 36)
        canvas.line(STEEL, 4, 50, 30, 50, 51)
    if "circlet" in features:
        canvas.line(GOLD, 2, 32, 31, 50, 34, 68, 31)
        canvas.shape("#fff4e2", 50, 28, 53, 33, 50, 38, 47, 33)
    if "visor" in features:
        canvas.shape(GOLD, 29, 40, 71, 40, 67, 50, 54, 50, 50, 47, 46, 50, 33, 50)
        canvas.line("#ffffff", 1.5, 42, 41, 38, 49)
    if "goggles" in features:
        canvas.line(INK, 3, 28, 28, 72, 28)
        for x in 41, 59:
            canvas.oval(GOLD, x, 26, 7)
            canvas.oval("#7fe8d0", x, 26, 4.8)
    if "patch" in features:
        canvas.line(INK, 1.2, 31, 50, 64, 33)
        canvas.oval(INK, 42, 45.5, 5.4, 4.8)
