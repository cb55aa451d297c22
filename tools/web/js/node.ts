/** Node's own modules, which a bundler must not see imported. */
export const node = (globalThis as { process?: Partial<Pick<NodeJS.Process, "getBuiltinModule">> }).process;
