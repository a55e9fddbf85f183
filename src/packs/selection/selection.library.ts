export { readSelection } from './get-selection';
export { planReplacement } from './replace-selection';
export { selectText } from './select-text';
