"""The contents of a PDF's page, read back by a library that had no part in writing it."""

import ctypes
import math

import pypdfium2.raw as pdfium


def _measure(getter, item):
    value = ctypes.c_float()
    assert getter(item, value)
    return value.value * math.hypot(item.get_matrix().a, item.get_matrix().b)


def lines(page):
    """Yield the stroked paths, each after its width in points."""
    for item in page.get_objects([pdfium.FPDF_PAGEOBJ_PATH]):
        fill, stroke = ctypes.c_int(), ctypes.c_int()
        assert pdfium.FPDFPath_GetDrawMode(item, fill, stroke)
        if stroke.value:
            yield _measure(pdfium.FPDFPageObj_GetStrokeWidth, item), item


def text_sizes(page):
    return [_measure(pdfium.FPDFTextObj_GetFontSize, item) for item in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT])]


def margins(page):
    """Return the points from the ink to the left, top, right and bottom edges, or None for a blank page."""
    image = page.render(grayscale=True).to_pil()
    if box := image.point(lambda level: 255 - level).getbbox():
        return box[0], box[1], image.width - box[2], image.height - box[3]
    return None


def frames(page):
    """Return the bounds of each board, whose frame is the only path of four strokes that is wide and high."""
    found = [item.get_bounds() for _, item in lines(page) if pdfium.FPDFPath_CountSegments(item) == 8]
    return [box for box in found if min(box[2] - box[0], box[3] - box[1]) > 20]
