"""Draws the demo's covers and maps."""

from starledger.demo.canvas import Canvas


def foundry_moon() -> Canvas:
    canvas = Canvas(800, 450, "#1a0b38", "#b0166f")
    canvas.rays("#ff7a3d26", 118, 72, 20)
    for star in range(60):
        canvas.oval("#fff4e2", star * 47 % 178, star * star * 13 % 59, 0.2 + star % 3 / 10)
    for colour, radius in ("#e0329a", 40), ("#ff7a3d", 34), ("#ffc94d", 27):
        canvas.oval(colour, 118, 72, radius)
    ring = (6, 21, 66, 35)
    canvas.arc("#ffc94d", 1.4, ring)
    canvas.oval("#3c1478", 36, 27, 15)
    canvas.oval("#7a3bd6", 38, 25.5, 12.5)
    canvas.arc("#ffc94d", 1.4, ring, 0, 180)
    canvas.shape("#fff4e2", 132, 21, 84, 42, 133, 23)
    canvas.shape("#fff4e2", 154, 12, 147, 19, 137, 23, 134, 28, 133, 22, 127, 19, 134, 18, 144, 13)
    canvas.shape("#4a1260", 0, 100, 0, 72, 14, 66, 20, 50, 26, 70, 52, 78, 70, 70, 150, 80, 165, 52, 178, 74, 178, 100)
    for x, top, width in (84, 68, 12), (98, 48, 4), (105, 64, 16), (124, 40, 4), (131, 55, 3), (136, 70, 14):
        canvas.box("#140a2b", x, top, x + width, 100)
        canvas.box("#ffc94d", x + 1, top + 4, x + width - 1, top + 4.8)
    canvas.shape("#140a2b", 0, 100, 0, 86, 34, 80, 52, 82, 62, 90, 90, 80, 150, 82, 178, 88, 178, 100)
    return canvas


def watchtower() -> Canvas:
    canvas = Canvas(800, 450, "#27508a", "#f6b878")
    canvas.rays("#fff4d626", 70, 62, 24)
    canvas.oval("#ffe9b066", 70, 62, 24)
    canvas.oval("#fff1c9", 70, 62, 15)
    canvas.shape("#7d8fb5", 0, 100, 0, 52, 22, 30, 46, 58, 54, 54, 72, 68, 98, 48, 112, 58, 160, 34, 178, 50, 178, 100)
    canvas.shape("#f4eee6", 22, 30, 32, 42, 25, 39, 22, 45, 18, 39, 12, 40)
    canvas.shape("#42608c", 0, 100, 0, 70, 24, 60, 66, 82, 100, 68, 178, 62, 178, 100)
    canvas.shape("#f6d9a0", 66, 82, 74, 88, 62, 93, 76, 100, 52, 100, 52, 93, 68, 87)
    canvas.shape("#14253a", 84, 100, 108, 80, 122, 60, 125, 26, 137, 26, 140, 60, 158, 70, 178, 74, 178, 100)
    canvas.box("#14253a", 122, 22, 140, 28)
    for x in 122, 129, 136:
        canvas.box("#14253a", x, 18, x + 4, 23)
    canvas.box("#ffd98a", 129.5, 34, 132.5, 40, rounded=1.4)
    for x, top in (4, 68), (13, 76), (22, 72), (31, 84), (39, 89):
        canvas.shape("#14253a", x, top, x + 8, 100, x - 8, 100)
    for x, y in (88, 24), (97, 19), (101, 27):
        canvas.line("#14253a", 0.5, x - 2, y - 1, x, y, x + 2, y - 1.4)
    return canvas


def tomb_chart() -> Canvas:
    canvas = Canvas(720, 450, "#1a0b38", "#2c1150")
    for step in range(0, 160, 8):
        canvas.line("#ffffff14", 0.2, step, 0, step, 100)
        canvas.line("#ffffff14", 0.2, 0, step, 160, step)
    canvas.words("#ffc94d", 80, 10, "TOMB OF THE STAR KING", 7)
    canvas.line("#e0329a", 3, 24, 72, 24, 40, 70, 40, 70, 72, 126, 72, 126, 50)
    for x, y, radius, name in (24, 72, 12, "Airlock"), (70, 40, 14, "Blades"), (84, 72, 12, "Last door"):
        canvas.oval("#ff8ad4", x, y, radius)
        canvas.oval("#251048", x, y, radius - 0.8)
        canvas.words("#fff4e2", x, y, name)
    canvas.oval("#ffc94d", 126, 46, 21)
    canvas.oval("#251048", 126, 46, 20)
    canvas.shape("#ffc94d", 117, 49, 115, 36, 121, 42, 126, 33, 131, 42, 137, 36, 135, 49)
    canvas.words("#fff4e2", 126, 55, "Throne")
    canvas.words("#ff8ad4", 80, 93, "Do not wake the guards. You owe me. S. Q.")
    return canvas


def valley_map() -> Canvas:
    canvas, ink = Canvas(720, 450, "#f6e9c6", "#e2c994"), "#4a3520"
    canvas.line("#6f9fc4", 3, 58, 22, 52, 38, 40, 50, 44, 64, 34, 80, 36, 96)
    canvas.line("#82300f", 0.7, 18, 72, 43, 62, 66, 70, 92, 66, 106, 52, 128, 44)
    for x, y in (76, 40), (88, 34), (100, 38), (112, 30), (146, 40), (142, 62), (126, 68), (104, 76):
        canvas.shape("#b39a68", x, y - 11, x + 8, y, x, y)
        canvas.line(ink, 0.6, x - 8, y, x, y - 11, x + 8, y)
    for tree in range(14):
        x, y = 12 + tree * 11 % 26, 30 + tree * 7 % 20
        canvas.shape("#4f6b45", x, y - 5, x + 2, y, x - 2, y)
    canvas.shape(ink, 125, 44, 126, 32, 124, 29, 132, 29, 130, 32, 131, 44)
    for x, y, name in (18, 72, "Alder Ferry"), (80, 68, "The Silver Deep"), (128, 44, "Greywatch"):
        canvas.oval("#82300f", x, y, 1.6)
        canvas.words(ink, x + 2, y + 6, name)
    canvas.words(ink, 80, 13, "The road to Greywatch", 7)
    canvas.line("#b3862e", 1, 4, 4, 156, 4, 156, 96, 4, 96, 4, 4)
    return canvas


def crimson_moth() -> Canvas:
    canvas = Canvas(320, 320, "#140a2b", "#4a1260")
    canvas.rays("#ff7a3d1c", 50, 96, 16)
    for star in range(30):
        canvas.oval("#fff4e2", star * 37 % 100, star * star * 11 % 97, 0.3 + star % 3 / 8)
    for side in -1, 1:
        canvas.shape("#8f1038", 50, 50, 50 + side * 34, 62, 50 + side * 26, 82, 50, 68)
        canvas.shape("#e0294f", 50, 36, 50 + side * 44, 20, 50 + side * 40, 52, 50, 60)
        canvas.oval("#ffc94d", 50 + side * 28, 39, 6)
        canvas.oval("#251048", 50 + side * 28, 39, 3)
        canvas.line("#ffc94d", 1, 50, 28, 50 + side * 6, 15, 50 + side * 13, 11)
    canvas.shape("#ff7a3d", 44, 74, 56, 74, 50, 98)
    canvas.shape("#fff4e2", 47, 74, 53, 74, 50, 88)
    canvas.oval("#f1dfd0", 50, 50, 7.5, 28)
    canvas.oval("#3c1478", 50, 34, 4, 7)
    return canvas


SCENERY = {
    "Crimson Moth": crimson_moth,
    "foundry.png": foundry_moon,
    "watchtower.png": watchtower,
    "chart.png": tomb_chart,
    "valley.png": valley_map,
}
