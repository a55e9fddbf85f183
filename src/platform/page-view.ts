/**
 * An object as the page's own scripts see it. Firefox keeps from a page the files that a content
 * script adds to a DataTransfer, and from a content script the page's adopted style sheets.
 */
export function asPageSees<Value extends object>(value: Value): Value {
  return (value as { wrappedJSObject?: Value }).wrappedJSObject ?? value;
}
