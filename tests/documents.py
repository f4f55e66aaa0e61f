"""Small PDFs and workbooks, made without a library so that each test shows what is in its file."""

import io
import zipfile
from xml.sax.saxutils import escape

# No password fits these keys.
LOCK = f"/Encrypt <</Filter/Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}>>> /ID [<00> <00>]"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
# The styles that a cell can have: plain, a percentage, a date shown as 4/10, and a date shown as 10-Apr.
PERCENT, MONTH_AND_DAY, DATE = 1, 2, 3
STYLES = """<styleSheet><numFmts><numFmt numFmtId="164" formatCode="m/d"/></numFmts>
<cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="164"/><xf numFmtId="16"/></cellXfs></styleSheet>"""


def drawn(page):
    """A page is a text, or a list of pieces, each with its x and y."""
    if isinstance(page, str):
        page = [(line, 40, 750 - 12 * number) for number, line in enumerate(page.splitlines())]
    return "".join(f"BT /F 10 Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET\n" for text, x, y in page)


def pdf(*pages, fields=(), locked=False):
    """`fields` are the labels and values of a form on the first page."""
    font = "<</Font <</F <</Type/Font /Subtype/Type1 /BaseFont/Helvetica /Encoding/WinAnsiEncoding>>>>>>"
    form = "".join(f"<</Subtype/Widget /FT/Tx /Rect [0 0 9 9] /T ({label}) /V ({value})>>" for label, value in fields)
    kids = " ".join(f"{3 + 2 * place} 0 R" for place in range(len(pages)))
    objects = ["<</Type/Catalog /Pages 2 0 R>>", f"<</Type/Pages /Count {len(pages)} /Kids [{kids}]>>"]
    for place, content in enumerate(map(drawn, pages)):
        parts = f"/Resources {font} /Contents {len(objects) + 2} 0 R /Annots [{'' if place else form}]"
        objects.append(f"<</Type/Page /Parent 2 0 R /MediaBox [0 0 612 792] {parts}>>")
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    body, index = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1} /Root 1 0 R {LOCK if locked else ''}>>"
    return f"{body}{index}{trailer}\nstartxref\n{len(body)}\n%%EOF\n".encode()


def cell(address, value):
    """A value is text, a number, or a pair of the cell's attributes and its XML."""
    if isinstance(value, str):
        value = ('t="inlineStr"', f"<is><t>{escape(value)}</t></is>")
    attributes, content = value if isinstance(value, tuple) else ("", f"<v>{value}</v>")
    return f'<c r="{address}" {attributes}>{content}</c>'


def styled(number, style):
    return f's="{style}"', f"<v>{number}</v>"


def sheet(*rows, merged=(), columns="ABCDEFGHIJ", first_row=1):
    lines = ""
    for number, row in enumerate(rows, first_row):
        cells = (cell(f"{at}{number}", value) for at, value in zip(columns, row, strict=False) if value is not None)
        lines += f'<row r="{number}">{"".join(cells)}</row>'
    spans = "".join(f'<mergeCell ref="{span}"/>' for span in merged)
    return f"<worksheet><sheetData>{lines}</sheetData><mergeCells>{spans}</mergeCells></worksheet>"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def workbook(**sheets):
    names = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    links = "".join(f'<Relationship Id="{name}" Type="{OFFICE}/worksheet" Target="{name}.xml"/>' for name in sheets)
    files = {
        "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/styles.xml": STYLES,
    }
    return zipped(files | {f"xl/{name}.xml": xml for name, xml in sheets.items()})


def old_office_file(stream):
    """As much of the container of an .xls, or of a locked .xlsx, as tells them apart."""
    return b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504) + stream.encode("utf-16-le")
