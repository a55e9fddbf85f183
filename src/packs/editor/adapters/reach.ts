import { Refusal } from '../../../action/status';
import { ace } from './ace';
import type { Adapter, CodeModel, RichModel } from './adapter';
import { ckeditor } from './ckeditor';
import { codemirror5 } from './codemirror5';
import { codemirror6 } from './codemirror6';
import { codeLibraries, richLibraries } from './hosts';
import { lexical } from './lexical';
import { monaco } from './monaco';
import { prosemirror } from './prosemirror';
import { quill } from './quill';
import { slate } from './slate';
import { tinymce } from './tinymce';

type Reached<Model> = { kind: string; model: Model };

/** Reaching some editors takes an event that the page can see, so each is reached only once. */
function reacher<Kind extends string, Model extends CodeModel | RichModel>(
  selectors: Record<Kind, string>,
  adapters: Record<Kind, Adapter<Model>>,
): (host: Element) => Reached<Model> | undefined {
  const reached = new WeakMap<Element, Reached<Model> & { content: Element | null }>();
  return (host) => {
    const known = reached.get(host);
    // An app may destroy an editor and make another on the same element, with other content.
    if (known?.content?.parentNode === host) return known;
    const kind = (Object.keys(selectors) as Kind[]).find((name) => host.matches(selectors[name]));
    const model = kind && adapters[kind](host as HTMLElement);
    if (!kind || !model) return undefined;
    reached.set(host, { kind, model, content: host.lastElementChild });
    return { kind, model };
  };
}

const reachCode = reacher(codeLibraries, {
  Monaco: monaco,
  'CodeMirror 6': codemirror6,
  'CodeMirror 5': codemirror5,
  Ace: ace,
});

export const reachRich = reacher(richLibraries, {
  ProseMirror: prosemirror,
  Quill: quill,
  Lexical: lexical,
  Slate: slate,
  'CKEditor 5': ckeditor,
  TinyMCE: tinymce,
});

function outOfReach(): never {
  throw new Refusal(
    'FAILED_PRECONDITION',
    "This editor's document is out of reach. read_page shows the lines on screen.",
  );
}

export function codeModelOf(host: Element): Reached<CodeModel> {
  return reachCode(host) ?? outOfReach();
}

export function richModelOf(host: Element): RichModel {
  return reachRich(host)?.model ?? outOfReach();
}
