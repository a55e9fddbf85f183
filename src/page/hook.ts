// biome-ignore lint/suspicious/noExplicitAny: the page may pass a built-in anything
type Anything = any;

/**
 * Puts `around` in front of a built-in method, in the page's world. Through a proxy the method
 * keeps its name and still prints as native code, which some libraries check before they use it.
 */
export function hook<Owner extends object>(
  owner: Owner,
  name: keyof Owner,
  around: (proceed: () => Anything, args: Anything[], self: Owner) => unknown,
): void {
  owner[name] = new Proxy(owner[name] as Anything, {
    apply: (native, self, args) => around(() => Reflect.apply(native, self, args), args, self),
  });
}
