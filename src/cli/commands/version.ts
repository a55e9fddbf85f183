import { version } from '../../../package.json';
import { print } from '../output';

export async function run(): Promise<void> {
  print(version);
}
