import { definePack } from '../../action/define';
import { giteaFindIssues, giteaReadDiff, giteaReadIssue } from './read';
import { giteaComment, giteaCreateIssue } from './write';

export default definePack({
  name: 'gitea',
  description: 'Find, read, open and comment on issues and pull requests.',
  actions: [giteaFindIssues, giteaReadIssue, giteaReadDiff, giteaCreateIssue, giteaComment],
});
