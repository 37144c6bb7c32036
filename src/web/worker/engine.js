// What src/platform/browser.c needs from the browser's engine. platform.h explains the engine's stack.
//
// With JSPI (JavaScript Promise Integration), each call through WebAssembly.promising gets a stack of its own, and
// WebAssembly can wait for a promise. So stacks can be chained. Without JSPI, there is only the one stack.

/** TypeScript does not know JSPI yet. */
const { promising, Suspending } = /** @type {any} */ (WebAssembly);

export const canWait = Boolean(promising);

// The calls that take this much of the C stack fit well in one stack of the engine.
const C_BYTES_PER_STACK = 48 << 10;
const MOST_STACKS = 800;

/**
 * The exports of the module that this file uses.
 * @typedef {object} StackExports
 * @property {WebAssembly.Memory} memory
 * @property {WebAssembly.Table} __indirect_function_table
 * @property {() => number} stackSave
 * @property {(pointer: number) => void} stackRestore
 */

/**
 * Makes an import of a function that may return a promise. It must not do so unless `canWait` is true.
 * @param {Function} call
 */
export function waitingImport(call) {
  return canWait ? new Suspending(call) : call;
}

/**
 * Makes a function of WebAssembly able to wait. It then returns a promise.
 * @param {Function} call
 * @returns {Function}
 */
export function waitingExport(call) {
  return canWait ? promising(call) : call;
}

/**
 * Chromium and Safari throw a RangeError when a stack is full, and Firefox throws an InternalError.
 * @param {unknown} error
 */
function refuseOnOverflow(error) {
  if (error instanceof Error && ["RangeError", "InternalError"].includes(error.name)) return false;
  throw error;
}

/**
 * Makes the import engine_run, which browser.c describes.
 * @param {() => StackExports} getExports
 */
export function engineRun(getExports) {
  let stacks = 0;

  /**
   * Moves the C stack and the floor. Returns the function that puts them back.
   * @param {number} cStack
   * @param {number} floorAddress
   */
  function enter(cStack, floorAddress) {
    const { memory, stackSave, stackRestore } = getExports();
    const floor = () => new Uint32Array(memory.buffer, floorAddress, 1);
    const [oldPointer, oldFloor] = [stackSave(), floor()[0]];

    stackRestore(cStack || oldPointer);
    floor()[0] = stackSave() - C_BYTES_PER_STACK;
    stacks++;
    return () => {
      stacks--;
      floor()[0] = oldFloor;
      stackRestore(oldPointer);
    };
  }

  /** @type {(work: number, context: number, cStack: number, floorAddress: number) => boolean | Promise<boolean>} */
  const run = (work, context, cStack, floorAddress) => {
    if (stacks === MOST_STACKS) return false;

    const call = waitingExport(getExports().__indirect_function_table.get(work));
    const leave = enter(cStack, floorAddress);
    // The work starts only when this stack has been suspended, so JavaScript's own stack does not grow.
    if (canWait) return Promise.resolve().then(() => call(context)).then(() => true, refuseOnOverflow).finally(leave);
    try {
      call(context);
      return true;
    } catch (error) {
      return refuseOnOverflow(error);
    } finally {
      leave();
    }
  };
  return waitingImport(run);
}
