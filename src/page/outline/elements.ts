import { fieldOf, labelsOf } from '../labels';
import { labelOf, nameOf } from '../names';
import { captionedRoles, isCodeEditor, isField, roleOf, valuedRoles } from '../roles';
import { hasRoom, isFaded, type Sight, sightFromTop, sightOf } from '../visibility';
import { writeCaptioned } from './captioned';
import { defuse, quote, statesOf } from './controls';
import { isShownLeaf, leafTags, leafWords, valuedWords } from './leaves';
import {
  affordanceOf,
  cellRoles,
  containerWords,
  drawnLinesOf,
  isLayoutTable,
  onlyWrapsControls,
  prefixOf,
  titleOf,
} from './structure';
import { type Setting, type Writer, writeMarked } from './writer';

const shownEditorLines = 12;

/** A hidden file input is still where files go. */
export function writeUndrawn(writer: Writer, element: Element, tag: string): void {
  if (tag === 'input' && (element as HTMLInputElement).type === 'file') {
    writeMarked(writer, element, 'file', leafWords(element, 'file', false));
  }
}

function writeLeaf(writer: Writer, sight: Sight, role: string, setting: Setting): void {
  const { element } = sight;
  const { lines } = writer;
  if (element.localName === 'img' && !captionedRoles.has(role)) {
    const name = nameOf(element, 'img');
    const affordance = setting.isInControl ? '' : affordanceOf(sight);
    if (setting.isLabel || !(name || affordance) || !isShownLeaf(sight, role)) return;
    lines.space();
    if (affordance) writeMarked(writer, element, role, `${affordance} img${quote(name)}`);
    else lines.write(setting.isInControl ? defuse(name) : `img${quote(name)}`, element);
    lines.space();
  } else if (isShownLeaf(sight, role)) {
    writeMarked(writer, element, role, leafWords(element, role, element === writer.root));
    if (role === 'frame') writer.passFrame(element);
  }
}

/** Returns whether the label's text is written as a name, and so must not be written twice. */
function writeLabel(writer: Writer, sight: Sight): boolean {
  const label = sight.element as HTMLLabelElement;
  const control = fieldOf(label);
  if (!control || !isField(control) || !labelsOf(control).includes(label)) return false;
  const name = labelOf(control);
  const isWholeName = !control.hasAttribute('aria-label') && !name.endsWith('…');
  const role = roleOf(control);
  const isNear = control.parentNode === label.parentNode || control.parentNode === label;
  const controlSight = isNear
    ? sightOf(control, control.parentNode === label ? sight : sight.parent)
    : sightFromTop(control);
  if (controlSight && isShownLeaf(controlSight, role)) return isWholeName;
  if (!/^(checkbox|radio)$/.test(control.type) || isFaded(sight) || !hasRoom(sight)) return false;
  writeMarked(writer, label, role, leafWords(control, role, false));
  return isWholeName;
}

function writeCodeEditor(writer: Writer, { element }: Sight): void {
  const { lines } = writer;
  lines.break();
  writeMarked(writer, element, 'editor', 'code editor (read_text has all of it)');
  for (const line of drawnLinesOf(element).slice(0, shownEditorLines)) {
    lines.break();
    const text = (line.textContent ?? '').replaceAll('\u00a0', ' ').slice(0, 200);
    if (text.trim()) lines.write(defuse(text), line);
  }
  lines.break();
}

const hardBlocks = /^(ul|ol|pre|table|h\d)$/;

/** How an element's children are written, given how it is itself. */
function settingInside(sight: Sight, tag: string, role: string, setting: Setting): Setting {
  const { element, display } = sight;
  if (role === 'listitem') return { ...setting, isFlat: true, listDepth: setting.listDepth + 1 };
  if (tag === 'pre') return { ...setting, isFlat: false, keepsSpace: !setting.isInControl };
  const isLine =
    role === 'heading' ||
    (role === 'row' && !isLayoutTable(element.closest('table') ?? element)) ||
    ((display === 'flex' || display === 'grid') && !setting.isFlat && element.clientHeight < 64);
  if (isLine) return { ...setting, isFlat: true };
  // A list item as tall as an article is no line.
  if (setting.isFlat && tag === 'div' && setting.listDepth > 0 && element.clientHeight > 200) {
    return { ...setting, isFlat: setting.isInControl };
  }
  return setting;
}

/** Writes what stands before a container's content. Returns whether that made it a control. */
function writeOpening(
  writer: Writer,
  sight: Sight,
  tag: string,
  role: string,
  setting: Setting,
): boolean {
  const { element } = sight;
  const words = role || sight.overflows ? containerWords(sight, role) : '';
  if (words) {
    if (isFaded(sight) || sight.style.visibility !== 'visible') return false;
    if (!hasRoom(sight) && !element.matches(':has(*)')) return false;
    writer.lines.break();
    writeMarked(writer, element, role, `${words}${statesOf(element, tag)}:`);
    writer.lines.break();
    return false;
  }
  if (setting.isInControl || setting.isLabel || tag === 'body' || tag === 'html') return false;
  const affordance = role === 'treeitem' ? role : affordanceOf(sight, role);
  if (!affordance || (role !== 'treeitem' && onlyWrapsControls(element))) return false;
  if (isFaded(sight) || !hasRoom(sight)) return false;
  const hasText = /\S/.test(element.textContent ?? '') && element instanceof HTMLElement;
  const name = hasText ? labelOf(element) : nameOf(element, '');
  writeMarked(writer, element, affordance, `${affordance}${quote(name)}${statesOf(element, tag)}`);
  return true;
}

function writeContainer(
  writer: Writer,
  sight: Sight,
  tag: string,
  role: string,
  setting: Setting,
): void {
  const { element, display } = sight;
  const { lines } = writer;
  const isInline = display === 'inline' ? tag !== 'text' : display === 'contents';
  const isCell = cellRoles.has(role) && setting.isFlat;
  const isOwnLine = role === 'row' || role === 'listitem' || role === 'treeitem';
  const breaks =
    !isCell &&
    (isOwnLine ||
      (!isInline && (setting.isFlat ? hardBlocks.test(tag) : !display.startsWith('inline-'))));
  if (breaks) lines.break();
  else if (isCell && element.previousElementSibling) lines.nextCell(element);
  else if (!isInline) lines.space();

  let inside = isInline ? setting : settingInside(sight, tag, role, setting);
  const { title, prefix, writes } = lines;
  if (!writer.resumes(element)) {
    if (role && breaks) {
      lines.title = titleOf(element, role) || title;
      lines.prefix = prefixOf(element, role, setting.listDepth) || prefix;
    }
    if (tag === 'label' && writeLabel(writer, sight)) inside = { ...inside, isLabel: true };
    else if (writeOpening(writer, sight, tag, role, setting) && role !== 'treeitem') {
      inside = { ...inside, isFlat: inside.isFlat || element.clientHeight < 120 };
    }
  }
  const isIcon = tag === 'svg' && element.clientWidth <= 48 && !element.querySelector('text, a');
  if (!isIcon) writer.children(sight, tag, inside);
  if (lines.writes === writes) {
    lines.title = title;
    lines.prefix = prefix;
  }
  if (breaks) lines.break();
  else if (!isInline) lines.space();
}

function writePicture(writer: Writer, sight: Sight, setting: Setting): void {
  const name = setting.isInControl || setting.isLabel ? '' : nameOf(sight.element, 'img');
  if (!name || sight.element.querySelector('text') || !isShownLeaf(sight, 'img')) return;
  writer.lines.space();
  writer.lines.write(`img${quote(name)}`, sight.element);
  writer.lines.space();
}

export function writeElement(
  writer: Writer,
  sight: Sight,
  tag: string,
  role: string,
  setting: Setting,
): void {
  const { element, display } = sight;
  const { lines } = writer;
  if (tag === 'br') {
    if (setting.isFlat) lines.space();
    else lines.break();
    return;
  }
  if (role === 'img' && tag !== 'img') writePicture(writer, sight, setting);
  const isLeaf = leafTags.has(tag);
  const isCaptioned = captionedRoles.has(role) && role !== 'treeitem' && !writer.resumes(element);
  const isValued = valuedRoles.has(role) && !element.querySelector('input');
  if (role === 'editor' && isCodeEditor(element)) {
    if (isShownLeaf(sight, role)) writeCodeEditor(writer, sight);
  } else if (isLeaf || isCaptioned || isValued) {
    const isBlock = !display.startsWith('inline');
    const part = (): void => (setting.isFlat ? lines.space() : lines.break());
    if (isBlock) part();
    if (isLeaf) writeLeaf(writer, sight, role, setting);
    else if (isCaptioned) writeCaptioned(writer, sight, tag, role, setting);
    else if (isShownLeaf(sight, role)) writeMarked(writer, element, role, valuedWords(sight, role));
    if (isBlock) part();
  } else writeContainer(writer, sight, tag, role, setting);
}
