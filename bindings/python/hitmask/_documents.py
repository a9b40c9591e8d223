"""Text files, parsed by the standard library into the reader's documents."""

import codecs
import json
from typing import Any, NoReturn
from xml.parsers import expat

from . import _core
from ._refusal import FORMAT, LIMIT, Refusal

_CUT_OFF = "the file is cut off"
_BLANKS = b" \t\r\n"
_XML_CAUSES = {
    expat.errors.XML_ERROR_NO_ELEMENTS: _CUT_OFF,
    expat.errors.XML_ERROR_UNCLOSED_TOKEN: _CUT_OFF,
    expat.errors.XML_ERROR_TAG_MISMATCH: "a closing tag does not match the tag that is open",
    expat.errors.XML_ERROR_DUPLICATE_ATTRIBUTE: "an attribute is repeated",
    expat.errors.XML_ERROR_UNDEFINED_ENTITY: "an & starts no known character; write it as &amp;",
    expat.errors.XML_ERROR_INVALID_TOKEN: "a quote is missing, or a < or & is stray",
}


class _Members(list[tuple[str, Any]]):
    """A JSON object with its repeated keys, which a dict would lose."""

    def items(self) -> list[tuple[str, Any]]:
        return self


class _DocumentFailedError(Exception):
    """Stops the parser. The document itself knows why it failed."""


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(name)


def _parse_json(text: str, first_line: int) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_Members, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        is_cut = not text[error.pos :].strip() or error.msg.startswith("Unterminated")
        cause = _CUT_OFF if is_cut else f"something is missing or stray at column {error.colno}"
        line = first_line - 1 + error.lineno
        raise Refusal(FORMAT, f"cannot be read as JSON: {cause}", line) from None
    except ValueError:
        raise Refusal(FORMAT, "cannot be read as JSON: a number is out of range") from None
    except RecursionError:
        raise Refusal(LIMIT, "its values are nested deeper than the limit") from None


def _add_xml(reader: _core.Reader, data: bytes, encoding: str | None, first_line: int) -> None:
    parser = expat.ParserCreate(encoding)
    parser.ordered_attributes = parser.buffer_text = True

    def open_element(name: str, attributes: Any) -> None:
        line = first_line - 1 + parser.CurrentLineNumber
        if not _core.document_open_element(reader, name, attributes, line):
            raise _DocumentFailedError

    def check_doctype(name: str, system: Any, public: Any, has_declarations: Any) -> None:
        # Entities can make a small file huge, and no exporter declares any.
        if has_declarations:
            line = first_line - 1 + parser.CurrentLineNumber
            raise Refusal(FORMAT, "a DOCTYPE with its own declarations is not supported", line)

    parser.StartElementHandler = open_element
    parser.EndElementHandler = lambda _: _core.document_close(reader)
    parser.CharacterDataHandler = lambda text: _core.document_add_content(reader, text)
    parser.StartDoctypeDeclHandler = check_doctype
    try:
        parser.Parse(data, True)
    except _DocumentFailedError:
        pass
    except (expat.ExpatError, LookupError, ValueError):
        cause = _XML_CAUSES.get(expat.ErrorString(parser.ErrorCode) or "", "its markup is damaged")
        line = first_line - 1 + parser.ErrorLineNumber
        raise Refusal(FORMAT, f"cannot be read as XML: {cause}", line) from None


def _decode(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal(FORMAT, f"it is not valid {encoding}") from None


def add_document(reader: _core.Reader, path: bytes, content: Any) -> None:
    """Give the reader a file's bytes, or the value that was parsed from them."""
    _core.reader_add_document(reader, path)
    if not isinstance(content, bytes):
        _core.document_add_value(reader, content)
        return
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = _decode(content, "UTF-16").encode()
    data = content.removeprefix(codecs.BOM_UTF8).lstrip(_BLANKS)
    first_line = 1 + content.count(b"\n", 0, len(content) - len(data))
    if data.startswith(b"<"):
        # Adobe Animate declares UTF-16, and editors save that as UTF-8 without changing the claim.
        is_latin = b"8859" in data.partition(b">")[0]
        _add_xml(reader, data, None if is_latin else "UTF-8", first_line)
    elif data.startswith(b"{"):
        _core.document_add_value(reader, _parse_json(_decode(data, "UTF-8"), first_line))
    else:
        _core.document_add_value(reader, data.decode(errors="surrogateescape"))
