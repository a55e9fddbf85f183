import './editors.css';
import { mountCodeEditor } from './editors-code';
import { mountRichEditor } from './editors-rich';
import { element } from './element';

mountCodeEditor(element('#code-editor'), 'code-title');
mountRichEditor(element('#rich-editor'), 'rich-title');
