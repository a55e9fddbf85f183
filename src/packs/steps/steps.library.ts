export { fetchHere } from './fetch-here';
export { takeRecords } from './records';
export { findTarget } from './target';
