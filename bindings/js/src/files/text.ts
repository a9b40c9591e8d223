// A text file to a document, through jsonc-parser and parse-xml. Unlike JSON.parse, the first keeps
// lines, repeated keys and the order of keys that are numbers.
import { XmlElement, XmlError, XmlText, parseXml } from '@rgrove/parse-xml';
import { printParseErrorCode, visit } from 'jsonc-parser';
import { type Contents, type DocumentWriter, HitmaskError, MAX_TEXT_BYTES } from '../index.js';

const CUT_OFF = 'it is cut off';
const JSON_CAUSES: Partial<Record<string, string>> = {
  PropertyNameExpected:
    'a key in double quotes is missing, or a comma comes before a closing brace',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing brace is missing',
  CloseBracketExpected: 'a closing bracket is missing',
  EndOfFileExpected: 'more follows its end',
  InvalidCommentToken: 'it has a comment',
  UnexpectedEndOfString: 'a string is not closed on its line',
  InvalidEscapeCharacter: 'a backslash must be written \\\\, or in a path /',
  InvalidCharacter: 'a string has a control character',
};
const XML_CAUSES: [RegExp, string][] = [
  [/^Missing end tag/, 'a closing tag does not match the tag that is open'],
  [/^Duplicate attribute/, 'an attribute is repeated'],
  [/^Extra content/, 'more follows its last closing tag'],
  [/entity|reference/i, 'an & starts no known character; write it as &amp;'],
];

function damaged(format: string, cause: string, line: number): HitmaskError {
  return Object.assign(new HitmaskError('format', `cannot be read as ${format}: ${cause}`), {
    line,
  });
}

/** Ends a parse once the document is past a limit, which the reader then reports. */
class Stop extends Error {}

function goOn(ok: boolean): void {
  if (!ok) throw new Stop();
}

function writeJson(text: string, writer: DocumentWriter): void {
  let key = '';
  function takeKey(): string {
    const taken = key;
    key = '';
    return taken;
  }
  const visitor: Parameters<typeof visit>[1] = {
    onObjectBegin: (_offset, _length, line) => goOn(writer.open('object', takeKey(), line + 1)),
    onArrayBegin: (_offset, _length, line) => goOn(writer.open('array', takeKey(), line + 1)),
    onObjectEnd: () => goOn(writer.close()),
    onArrayEnd: () => goOn(writer.close()),
    onObjectProperty: (name) => (key = name),
    onLiteralValue: (value) => goOn(writer.add(takeKey(), value)),
    onError(code, offset, length, line) {
      const cause = JSON_CAUSES[printParseErrorCode(code)] ?? 'a value is missing or misspelt';
      throw damaged(
        'JSON',
        length === 0 || (offset + length === text.length && !/[}\]]$/.test(text)) ? CUT_OFF : cause,
        line + 1,
      );
    },
  };
  visit(text, visitor, { disallowComments: true });
}

function parseRoot(text: string, firstLine: number): XmlElement | null {
  try {
    return parseXml(text, { includeOffsets: true }).root;
  } catch (error) {
    if (error instanceof RangeError) throw new HitmaskError('limit', 'it is nested past the limit');
    if (!(error instanceof XmlError)) throw error;
    const cause = XML_CAUSES.find(([pattern]) => pattern.test(error.message))?.[1];
    const isCutOff = !text.includes('>', error.pos);
    throw damaged(
      'XML',
      isCutOff ? CUT_OFF : (cause ?? 'its markup is damaged'),
      firstLine + error.line - 1,
    );
  }
}

function writeXml(given: string, writer: DocumentWriter): void {
  const text = given.trimStart();
  let line = given.slice(0, given.length - text.length).split('\n').length;
  let counted = 0;
  function write(element: XmlElement): void {
    for (; counted < element.start; counted++) if (text[counted] === '\n') line++;
    goOn(writer.open('element', element.name, line));
    for (const [name, value] of Object.entries(element.attributes)) goOn(writer.add(name, value));
    for (const child of element.children) {
      if (child instanceof XmlElement) write(child);
      else if (child instanceof XmlText) goOn(writer.addContent(child.text));
    }
    goOn(writer.close());
  }
  write(parseRoot(text, line) as XmlElement);
}

function encodingOf(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 100));
  if (start.startsWith('\xFF\xFE')) return 'utf-16le';
  if (start.startsWith('\xFE\xFF')) return 'utf-16be';
  return /^<\?xml[^>]*iso-8859-1/i.test(start) ? 'latin1' : 'utf-8';
}

function decode(bytes: Uint8Array): string {
  if (bytes.length > MAX_TEXT_BYTES) {
    throw new HitmaskError('limit', `${bytes.length} bytes is over the limit of ${MAX_TEXT_BYTES}`);
  }
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new HitmaskError('format', 'it is not text in UTF-8 or UTF-16');
  }
}

/** A file is known by its content: JSON, XML, or else text that the reader takes whole. */
export function parseText(file: Uint8Array | string): Contents {
  const text = typeof file === 'string' ? file.replace(/^\uFEFF/, '') : decode(file);
  const first = /\S/.exec(text)?.[0];
  return (writer) => {
    try {
      if (first === '{') writeJson(text, writer);
      else if (first === '<') writeXml(text, writer);
      else writer.add('', text);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
    }
  };
}
