// Has Binaryen take out what the compiler left, which is about 3% of the package.
import binaryen from 'binaryen';

export function shrink(bytes) {
  const { Features } = binaryen;
  const module = binaryen.readBinary(bytes);
  module.setFeatures(
    Features.SIMD128 |
      Features.BulkMemory |
      Features.BulkMemoryOpt |
      Features.SignExt |
      Features.NontrappingFPToInt |
      Features.MutableGlobals,
  );
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // The lowest addresses are the far end of the stack.
  binaryen.setLowMemoryUnused(true);
  module.optimize();
  return module.emitBinary();
}
