// Writes the TypeScript view of the C headers: constants, functions, the offset of each field as the
// compiler reports it, and code that reads and writes each struct.
import { clang } from './clang.js';

const ACCESS = {
  double: 'Float64',
  int32_t: 'Int32',
  uint32_t: 'Uint32',
  size_t: 'Uint32',
  uint8_t: 'Uint8',
};
const WIDE = ['hm_id', 'uint64_t', 'int64_t'];

const camel = (name) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());
const typeName = (struct) => camel(struct.slice('hm'.length));

/** The structs, by name, as `{size, fields: [{offset, type, name}]}`. */
async function measureStructs(header) {
  const names = [...header.matchAll(/^} (hm_\w+);/gm)].map((match) => match[1]);
  const probes = names.map((name) => `char size_of_${name}[sizeof(${name})];`);
  const { printed } = await clang(['-fsyntax-only', '-Xclang', '-fdump-record-layouts', 'all.c'], {
    'all.c': [header, ...probes].join('\n'),
  });
  const structs = new Map();
  for (const [, name, body, size] of printed.matchAll(
    /\| (?:struct )?(hm_\w+)\n(.*?)\[sizeof=(\d+)/gs,
  )) {
    const lines = [...body.matchAll(/(\d+) \| {3}(\S.*) (\w+)$/gm)];
    const fields = lines.map(([, offset, type, field]) => ({ offset, type, name: camel(field) }));
    structs.set(name, { size: Number(size), fields });
  }
  return structs;
}

/** How one field is typed, read and written. An array is read as its address. */
function fieldCode({ offset, type, name }, structs) {
  const at = `at + ${offset}`;
  const value = `value.${name}`;
  if (type.endsWith(']')) return { type: 'number', read: at, write: '' };
  if (structs.has(type)) {
    const inner = typeName(type);
    const write = `if (${value}) write${inner}(${at}, ${value});`;
    return { type: inner, read: `read${inner}(${at})`, write };
  }
  if (type === '_Bool') {
    const write = `view.setUint8(${at}, ${value} ? 1 : 0);`;
    return { type: 'boolean', read: `view.getUint8(${at}) !== 0`, write };
  }
  if (WIDE.includes(type)) {
    return { type: 'number', read: `readWide(${at})`, write: `writeWide(${at}, ${value} ?? 0);` };
  }
  const access = type.includes('*') ? 'Uint32' : ACCESS[type];
  if (!access) throw new Error(`the bindings cannot hold the field ${name} of type ${type}`);
  const order = access === 'Uint8' ? '' : ', true';
  const write = `view.set${access}(${at}, ${value} ?? 0${order});`;
  return { type: 'number', read: `view.get${access}(${at}${order})`, write };
}

function structCode(name, { size, fields }, structs) {
  const type = typeName(name);
  const parts = fields.map((field) => ({ name: field.name, ...fieldCode(field, structs) }));
  const sized = fields[0].name === 'size';
  const writes = parts.map((part) => part.write).slice(sized ? 1 : 0);
  if (sized) writes.unshift(`view.setUint32(at, ${size}, true);`);
  const capitals = name.slice('hm_'.length).toUpperCase();
  const offsets = fields.map((field) => {
    const fieldCapitals = field.name.replace(/[A-Z]/g, '_$&').toUpperCase();
    return `export const ${capitals}_${fieldCapitals} = ${field.offset};`;
  });
  return `
export const SIZEOF_${capitals} = ${size};
${offsets.join('\n')}
export interface ${type} { ${parts.map((part) => `${part.name}: ${part.type}`).join('; ')} }
export function read${type}(at: number): ${type} {
  const view = heapView();
  return { ${parts.map((part) => `${part.name}: ${part.read}`).join(', ')} };
}
export function write${type}(at: number, value: Partial<${type}>): void {
  const view = heapView();
  ${writes.join('\n  ')}
}
export function put${type}(value: Partial<${type}>): number {
  const at = zeroedScratch(${size});
  write${type}(at, value);
  return at;
}`;
}

/** A struct passed by value goes by address, and one returned is written to a first argument. */
function functionCode([, result, name, list], structs) {
  const kind = (type) => (WIDE.includes(type.trim()) ? 'bigint' : 'number');
  const parameters =
    list === 'void' ? [] : list.split(',').map((text) => /(.*?)(\w+)$/s.exec(text));
  const written = parameters.map(([, type, parameter]) => `_${camel(parameter)}: ${kind(type)}`);
  const byAddress = structs.has(result.trim());
  if (byAddress) written.unshift('result: number');
  const returned = byAddress || result.trim() === 'void' ? 'void' : kind(result);
  return `  ${name}: (${written.join(', ')}) => ${returned};`;
}

export async function declarations(header) {
  const structs = await measureStructs(header);
  const code = header.replace(/\/\*.*?\*\//gs, '');
  const constants = code.matchAll(
    /^(?:#define| +) ?(HM_\w+) +(?:= )?\(?(-?\d[\w.-]*?)U?\)?,? *$/gm,
  );
  const functions = code.matchAll(/^HM_API ([^(]*?)(hm_\w+)\(([^)]*)\);/gm);
  return [
    '// Made from the C headers by build/declarations.js.',
    "import { heapView, readWide, writeWide, zeroedScratch } from '../memory.js';",
    ...[...constants].map(([, name, value]) => `export const ${name} = ${value};`),
    'export interface Functions {',
    ...[...functions].map((match) => functionCode(match, structs)),
    '}',
    ...[...structs].map(([name, struct]) => structCode(name, struct, structs)),
  ].join('\n');
}
