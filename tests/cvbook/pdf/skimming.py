"""Reads a long PDF's pages with PDFium, many times as fast as pdfplumber.

It gives only characters and bitmaps, under pdfplumber's names. It drops some
spaces and adds a sign for a hyphen, so compare nothing but its letters.
"""

from ctypes import addressof, c_float, create_string_buffer

import pypdfium2
from pypdfium2 import raw

ASCENT, DESCENT = 0.75, 0.25  # a line's box, in shares of its type size


def skim_pages(pdf):
    with pypdfium2.PdfDocument(pdf.path) as document:
        return {
            number: {
                "char": list(_chars(page, number)),
                "image": list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])),
            }
            for number, page in enumerate(document, start=1)
        }


def _chars(page, number):
    text = page.get_textpage()
    handle, box, runs = text.raw, raw.FS_RECTF(), {}
    for index in range(text.count_chars()):
        if raw.FPDFText_IsGenerated(handle, index):  # a guess at a space
            continue
        run = raw.FPDFText_GetTextObject(handle, index)
        if (key := addressof(run.contents)) not in runs:
            runs[key] = _describe(run, page.get_height())
            runs[key]["page_number"] = number
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        sign = chr(raw.FPDFText_GetUnicode(handle, index))
        yield runs[key] | {"text": sign, "x0": box.left, "x1": box.right}


def _describe(run, page_height):
    """What the characters of one run of text have in common."""
    font, matrix, size = create_string_buffer(128), raw.FS_MATRIX(), c_float()
    raw.FPDFFont_GetBaseFontName(raw.FPDFTextObj_GetFont(run), font, len(font))
    raw.FPDFPageObj_GetMatrix(run, matrix)
    raw.FPDFTextObj_GetFontSize(run, size)
    height = size.value * abs(matrix.d)
    baseline = page_height - matrix.f
    return {
        "mcid": raw.FPDFPageObj_GetMarkedContentID(run),
        "fontname": font.value.decode(),
        "size": height,
        "matrix": (matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f),
        "top": baseline - ASCENT * height,
        "bottom": baseline + DESCENT * height,
    }
