// Between JavaScript values and the core's document trees.
import { isList, isObject } from '../check.js';
import { core } from '../core.js';
import * as c from '../generated/c.js';
import { heapBytes, readText, scratch, unscratch, withScratch } from '../memory.js';

/** Takes a file's contents in the file's order. Each call gives false once a limit is passed. */
export interface DocumentWriter {
  /** Any JSON value. `name` is its key, or an XML attribute's name. */
  add(name: string, value: unknown): boolean;
  /** `line` counts from 1, and is 0 where it is not known. */
  open(type: 'array' | 'object' | 'element', name: string, line: number): boolean;
  /** The text within the open element. */
  addContent(text: string): boolean;
  close(): boolean;
}

const TYPES = { array: c.HM_NODE_ARRAY, object: c.HM_NODE_OBJECT, element: c.HM_NODE_ELEMENT };
const encoder = new TextEncoder();

/** @internal Gives `use` the text as UTF-8 that ends in a 0 byte, and its length. */
export function withText<T>(text: string, use: (at: number, length: number) => T): T {
  const room = 3 * text.length;
  const at = scratch(room + 1);
  const length = room && encoder.encodeInto(text, heapBytes().subarray(at, at + room)).written;
  heapBytes()[at + length] = 0;
  const result = use(at, length);
  unscratch(at);
  return result;
}

function writerOf(document: number): DocumentWriter {
  function addScalar(name: number, value: unknown): number {
    if (typeof value === 'number') return core.hm_document_add_number(document, name, value);
    if (typeof value === 'boolean') return core.hm_document_add_bool(document, name, Number(value));
    if (typeof value !== 'string') return core.hm_document_add_null(document, name);
    return withText(value, (text, length) =>
      core.hm_document_add_text(document, name, text, length),
    );
  }
  const writer: DocumentWriter = {
    add(name, value) {
      if (!isObject(value)) return withText(name, (at) => addScalar(at, value)) !== 0;
      const listed = isList(value);
      let ok = writer.open(listed ? 'array' : 'object', name, 0);
      if (listed) for (let i = 0; ok && i < value.length; i++) ok = writer.add('', value[i]);
      else
        ok &&= Object.entries(value).every(
          ([key, item]) => item === undefined || writer.add(key, item),
        );
      return ok && writer.close();
    },
    open: (type, name, line) =>
      withText(name, (at) => core.hm_document_open(document, TYPES[type], at, line)) !== 0,
    addContent: (text) =>
      withText(text, (at, length) => core.hm_document_add_content(document, at, length)) !== 0,
    close: () => core.hm_document_close(document) !== 0,
  };
  return writer;
}

/** A file's contents, as what writes them. */
export type Contents = (writer: DocumentWriter) => unknown;

/** @internal */
export const contentsOf =
  (value: unknown): Contents =>
  (writer) =>
    writer.add('', value);

/** @internal */
export function fillDocument(document: number, contents: Contents): void {
  withScratch(contents, writerOf(document));
}

/** @internal An `hm_node` tree as plain values. */
export function readTree(at: number): unknown {
  const { type, text, number, first } = c.readNode(at);
  if (type === c.HM_NODE_NULL) return null;
  if (type === c.HM_NODE_BOOL) return number !== 0;
  if (type === c.HM_NODE_TEXT) return readText(text);
  // Adding 0 turns -0 into 0, as writing it in JSON would.
  if (type === c.HM_NODE_NUMBER || type === c.HM_NODE_INTEGER) return number + 0;
  const children: number[] = [];
  for (let child = first; child; child = c.readNode(child).next) children.push(child);
  if (type === c.HM_NODE_ARRAY) return children.map(readTree);
  return Object.fromEntries(
    children.map((child) => [readText(c.readNode(child).name), readTree(child)]),
  );
}
