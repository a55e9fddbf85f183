export { planEditText } from './edit-text';
export { planOverwrite } from './overwrite';
export { readText } from './read-text';
