/** Not by its name or keywords, which whoever runs the site can change. */
export default function isGitea(): boolean {
  return (
    !!document.getElementById('navbar-logo') &&
    !!document.head.querySelector('[href*="/assets/css/theme-"]')
  );
}
