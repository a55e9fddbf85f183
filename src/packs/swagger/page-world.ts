import { definePack } from '../../action/define';
import { apiDescribe, apiList } from './read';
import { apiTry } from './try';

export default definePack({
  name: 'swagger',
  description: 'Read and try the API that this Swagger UI shows.',
  actions: [apiList, apiDescribe, apiTry],
});
