export default function isMediaWiki(): boolean {
  return !!document.body?.classList.contains('mediawiki');
}
