import numpy as np
import PIL.Image
import pygame
import pytest

import hitmask as hm

ALPHA = np.array([[0, 1, 200], [255, 0, 127]], np.uint8)
RGBA = np.dstack([ALPHA // 2, np.full_like(ALPHA, 9), np.full_like(ALPHA, 7), ALPHA])


def rows(mask):
    text = mask.read().replace(b"\xff", b"#").replace(b"\x00", b".").decode()
    return [text[y * mask.width : (y + 1) * mask.width] for y in range(mask.height)]


def surface_of(masks):
    surface = pygame.Surface((3, 2), pygame.SRCALPHA, 32, masks)
    for (y, x), _ in np.ndenumerate(ALPHA):
        surface.set_at((x, y), RGBA[y, x].tolist())
    return surface


def within_a_larger_surface():
    padded = np.pad(RGBA, ((2, 0), (3, 0), (0, 0)), constant_values=255)
    return pygame.image.fromstring(padded.tobytes(), (6, 4), "RGBA").subsurface((3, 2, 3, 2))


@pytest.mark.parametrize(
    "image",
    [
        ALPHA,
        RGBA,
        np.asfortranarray(RGBA),
        RGBA[:, :, 3:],
        memoryview(ALPHA.tobytes()).cast("B", (2, 3)),
        hm.Pixels(RGBA.tobytes(), 3, 2),
        hm.Pixels(bytearray(RGBA[:, :, ::-1].tobytes()), 3, 2, "abgr"),
        hm.Pixels(bytes([0, 1, 200, 9, 9, 255, 0, 127]), 3, 2, "alpha", stride_bytes=5),
        PIL.Image.fromarray(RGBA),
        PIL.Image.fromarray(RGBA).convert("LA"),
        PIL.Image.fromarray(ALPHA),
        surface_of((0xFF0000, 0xFF00, 0xFF, 0xFF000000)),
        surface_of((0xFF, 0xFF00, 0xFF0000, 0xFF000000)),
        surface_of((0xFF000000, 0xFF0000, 0xFF00, 0xFF)),
        within_a_larger_surface(),
    ],
)
def test_every_kind_of_image(image):
    assert rows(hm.mask_from_image(image)) == [".##", "#.#"]
    assert rows(hm.mask_from_image(image, 127)) == ["..#", "#.."]


def test_bools_and_bits_are_solid_at_any_threshold():
    assert rows(hm.mask_from_image(ALPHA > 0, 127)) == [".##", "#.#"]
    assert rows(hm.mask_from_image(hm.Pixels(b"\x60\xa0", 3, 2, "bits_msb"))) == [".##", "#.#"]
    assert rows(hm.mask_from_image(hm.Pixels(b"\x06\x05", 3, 2, "bits_lsb"))) == [".##", "#.#"]


@pytest.mark.parametrize("key", [0x640907, "#640907", (100, 9, 7), pygame.Color(100, 9, 7)])
def test_a_key_clears_its_colour_and_alpha_still_applies(key):
    assert rows(hm.mask_from_image(RGBA, key=key)) == [".#.", "#.#"]
    assert rows(hm.mask_from_image(RGBA[:, :, :3], key=key)) == ["##.", "###"]


@pytest.mark.parametrize("depth", [8, 16, 24, 32])
def test_a_surfaces_own_colour_key(depth):
    surface = pygame.Surface((3, 1), 0, depth)
    surface.fill((0, 0, 0))
    surface.set_at((1, 0), (255, 0, 255))
    assert rows(hm.mask_from_image(surface)) == ["###"]
    surface.set_colorkey((255, 0, 255))
    surface.set_alpha(10)
    assert rows(hm.mask_from_image(surface, 127)) == ["#.#"]


def test_a_surface_with_both_alpha_and_a_key():
    surface = surface_of((0xFF0000, 0xFF00, 0xFF, 0xFF000000))
    surface.set_colorkey((127, 9, 7))
    assert rows(hm.mask_from_image(surface)) == [".##", "..#"]
    assert rows(hm.mask_from_image(surface, 126)) == ["..#", "..#"]


def test_a_pillow_palette_with_transparency():
    image = PIL.Image.frombytes("P", (3, 1), bytes([0, 1, 0]))
    image.putpalette([1, 2, 3, 4, 5, 6])
    image.info["transparency"] = 0
    assert rows(hm.mask_from_image(image)) == [".#."]


def test_empty_images_and_regions():
    for image in (
        pygame.Surface((0, 4)),
        np.zeros((0, 3), np.uint8),
        PIL.Image.new("RGBA", (0, 0)),
    ):
        assert hm.mask_from_image(image).bounds() is None
    assert hm.mask_from_image(ALPHA, region=(0, 0, 0, 0)).count == 0
    assert hm.mask_from_rows([]).read() == b""


def test_sheets():
    sheet = np.array([[9] * 7, [9, 9, 0, 9, 0, 9, 9], [9] * 7], np.uint8)
    for layout in ({"columns": 2, "rows": 1}, {"cell_width": 2, "cell_height": 1}):
        frames = hm.masks_from_sheet(sheet, hm.Sheet(**layout, margin=1, spacing=1))
        assert list(map(rows, frames)) == [["#."], [".#"]]
    halves = hm.Sheet(columns=2, rows=1)
    assert hm.sheet_frame_count(halves, 4, 2) == 2
    assert hm.sheet_frame_region(halves, 4, 2, 1) == (2, 0, 2, 2)
    with pytest.raises(hm.HitmaskError, match="frame"):
        hm.sheet_frame_region(halves, 4, 2, 2)
    with pytest.raises(TypeError, match="Sheet"):
        hm.masks_from_sheet(sheet, (2, 1))


def test_edits_report_what_changed():
    mask = hm.mask_new(5, 3)
    assert mask.set(2, 1) == (2, 1, 1, 1)
    assert mask.set(2, 1) is None
    assert mask.grow(1) == (1, 0, 3, 3)
    assert rows(mask) == ["..#..", ".###.", "..#.."]
    mask.shrink(1)
    assert (mask.count, mask.get(2, 1), mask.get(-1, 9)) == (1, True, False)
    assert mask.paint(hm.rect(0, 0, 2, 1), (3, 0)) == (3, 0, 2, 1)
    assert mask.erase(hm.rect(4, 0, 9, 9)) == (4, 0, 1, 1)
    mask.invert()
    assert rows(mask) == ["###.#", "##.##", "#####"]
    assert mask.read((2, 1, 2, 1)) == b"\x00\xff"
    assert mask.fill() == (2, 0, 2, 2)
    assert rows(hm.mask_shared(mask, None, hm.rect(0, 0, 1, 2), (1, 1))) == [
        ".....",
        *[".#..."] * 2,
    ]


def test_only_an_editable_copy_can_change():
    fixed = hm.mask_from_rows(["#."])
    with pytest.raises(hm.HitmaskError, match="editable"):
        fixed.fill()
    twin = fixed.copy(editable=True)
    twin.fill()
    assert (fixed.count, twin.count, fixed.editable, twin.editable) == (1, 2, False, True)


def test_tracing():
    mask = hm.mask_from_rows(["###.", "#.#.", "###.", "...#"])
    assert [piece.bounds(pose) for piece, pose in mask.pieces()] == [(0, 0, 3, 3), (3, 3, 1, 1)]
    assert len(mask.pieces(diagonal=True)) == 1
    assert [hm.polygon(*outline).area() for outline in mask.outlines()] == [8, 1]
    assert hm.polygon(mask.hull()).area() == 13
    assert mask.centroid() == pytest.approx((15.5 / 9, 15.5 / 9))
    empty = hm.mask_new(2, 2)
    assert (empty.pieces(), empty.hull(), empty.outlines(), empty.centroid()) == ([], [], [], None)


@pytest.mark.parametrize(
    ("image", "options", "error", "words"),
    [
        ("ship.png", {}, TypeError, "not str"),
        (b"1234", {}, hm.HitmaskError, "Pixels"),
        (np.zeros((2, 2)), {}, TypeError, "image > 0"),
        (np.zeros((2, 2, 5), np.uint8), {}, hm.HitmaskError, "shape"),
        (hm.Pixels(bytes(15), 2, 2), {}, hm.HitmaskError, "15 bytes"),
        (hm.Pixels(bytes(16), 2, 2, stride_bytes=9), {}, hm.HitmaskError, "16 bytes"),
        (hm.Pixels(bytes(16), 2, 2, stride_bytes=1), {}, hm.HitmaskError, "stride"),
        (hm.Pixels(bytes(16), -2, 2), {}, hm.HitmaskError, "-2"),
        (hm.Pixels(bytes(16), 2, 2, "cmyk"), {}, hm.HitmaskError, "cmyk"),
        (ALPHA, {"threshold": 256}, hm.RangeError, "threshold"),
        (ALPHA, {"region": (2, 0, 2, 2)}, hm.HitmaskError, "region"),
        (RGBA, {"key": "pink"}, hm.HitmaskError, "pink"),
        (RGBA, {"key": -1}, hm.HitmaskError, "key"),
    ],
)
def test_bad_images_are_named(image, options, error, words):
    with pytest.raises(error, match=words):
        hm.mask_from_image(image, **options)


def test_writing_a_block_and_tracing_a_region():
    mask = hm.mask_new(6, 2)
    mask.fill()
    assert mask.write(2, 0, np.array([[0, 9], [0, 200]], np.uint8), threshold=9) == (2, 0, 2, 2)
    assert mask.read() == hm.mask_from_rows(["##..##", "##.###"]).read()
    assert [it.shape.count for it in mask.pieces(region=(1, 0, 4, 2))] == [2, 3]
    assert [hm.polygon(*it).area() for it in mask.outlines(region=(0, 0, 1, 2))] == [2]
    assert hm.shared_point(mask, None, hm.point(3.5, 1.5)) == (3.5, 1.5)
    assert hm.shared_point(mask, None, hm.point(3.5, 0.5)) is None


def test_pieces_within_a_region_may_join_at_corners():
    mask = hm.mask_from_rows(["#..#", ".#.."])
    assert [len(mask.pieces(diagonal=it, region=(0, 0, 3, 2))) for it in (False, True)] == [2, 1]
