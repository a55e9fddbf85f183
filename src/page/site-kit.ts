/** `siterig/page`: what a site needs to serve actions of its own. */
export { defineAction, definePack } from '../action/define';
export { Refusal } from '../action/status';
export { servePack } from './serve-pack';
