/**
 * Stands in for the extension API in the command's build. Checking a pack file loads the built-in
 * packs for their definitions, and runs none of them.
 */
export default {};
