/** The C library's error codes, in its order. */
export const ERROR_CODES = [
  'argument',
  'range',
  'limit',
  'memory',
  'staleId',
  'file',
  'format',
  'notFound',
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** What every call throws. The message names the argument and the cause. */
export class HitmaskError extends Error {
  override name = 'HitmaskError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
